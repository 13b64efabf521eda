/** What the rules' patterns are made with, and the form of text that they are run on. */

/** Lower case, with no markup, accents or apostrophes and with single spaces, so that patterns stay short. */
export function plain(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/<\/?(?:p|br|div|li)\b[^<>]{0,200}>/g, '\n')
    .replace(/<\/?(?:a|b|i|u|em|strong|span|font)\b[^<>]{0,200}>|&(?:#39|apos|rsquo);/g, '')
    .replace(/[*_]|&nbsp;/g, ' ')
    .replace(/['`\u2018\u2019\u02bc]|\p{M}|\p{Cf}/gu, '')
    .trim()
    .replace(/\s*[\r\n]\s*/g, '. ')
    .replace(/\s+/g, ' ')
    .replace(/\bmy self\b/g, 'myself');
}

/** Any of the patterns, as whole words. */
export function anyOf(...patterns: string[]): RegExp {
  return new RegExp(`\\b(?:${patterns.join('|')})(?!\\w)`);
}

export const sentencesOf = (words: string): string[] => words.split(/[.!?]+(?: |$)/);

/** Puts what a sentence tells of too far back for an ambulance. */
export const LONG_AGO = anyOf(
  '(?:years?|yrs?|months?|weeks?) (?:ago|back|since)',
  '(?:last|that|one) (?:year|month|week|spring|summer|autumn|fall|winter|christmas|time)',
  'in (?:(?:19|20)\\d\\d|january|february|march|april|may|june|july|august|september|october|november|december)',
  'when (?:i|he|she|we|they) (?:was|were) (?:\\d+|a|little|young\\w*|\\w+teen|at (?:school|uni\\w*|college))',
  'as a (?:teen\\w*|kid|child|student)',
  'used to|back then|the (?:day|night|time|year) (?:i|he|she|my)',
  'dream(?:t|ed)?|nightmare|film|movie|episode|novel|character|first aid',
);

/** Says that the person whom a message tells of has died, or is in a doctor's hands. */
export const PAST_HELP = anyOf(
  '(?<!nearly |almost )died|passed away|funeral|inquest|didnt (?:make it|survive)',
  '(?:in|at|from|out of) (?:the )?(?:hospital|icu|intensive care|hospice|a ?& ?e|er|ward)',
  'discharged|stomach pumped|(?:is|s|are|now) (?:recovering|stable)',
);
