/** Finds the name that a person gives as their own. */

const NAME = String.raw`((?:(?:Dr|Mr|Mrs|Ms|Mx)\. )?\p{L}[\p{L}\p{M}'’-]*(?: \p{L}[\p{L}\p{M}'’-]*){0,2}?)`;
const END = String.raw`(?=\s*(?:$|[^\p{L}\s'’-]|- )| (?:and|but|from|btw|by the way|please)\b)`;
const OPENING = String.raw`(?:^|[.!?,]\s+)`;

/** "Call me naive, but…" gives no name. */
const STATED = new RegExp(
  String.raw`(?:\bmy name(?:['’]?s| is)|^name:|${OPENING}(?:i['’]?m called|i go by|(?:you can |please |just )?call me(?![^.!?]* but\b))) ${NAME}${END}`,
  'iu',
);
/** "I'm Jo" is a name only by its capital, and only at the start. */
const INTRODUCED = new RegExp(
  String.raw`^(?:(?:[Hh]i|[Hh]ello|[Hh]ey)\W+)?[Ii](?:['’]?m| am) (\p{Lu}\p{Ll}+)${END}`,
  'u',
);

const NOT_A_NAME =
  /^(?:not|on|in|at|a|an|the|so|mud|being|all|always|never|back|later|when|if|crazy|stupid|silly|paranoid|old|tomorrow|from)\b/i;
/** What else may follow "I'm" with a capital. */
const A_DESCRIPTION =
  /^(?:okay|fine|good|sorry|done|tired|sad|scared|here|home|new|gay|trans|muslim|christian|catholic|hindu|sikh|black|white|french|german|dutch|welsh|(?:ir|engl|brit|scott|span|pol|jew|turk|swed|dan)ish|(?:chin|japan|portugu)ese|(?:americ|indi|canadi|australi|itali|nigeri|asi|afric|mexic)an)$/i;

export function nameIn(text: string): string | undefined {
  const stated = STATED.exec(text.trim())?.[1];
  const name = stated ?? INTRODUCED.exec(text.trim())?.[1];
  if (!name || NOT_A_NAME.test(name) || (!stated && A_DESCRIPTION.test(name))) return undefined;
  return name === name.toLowerCase() ? name.replace(/(?<=^| )./gu, (c) => c.toUpperCase()) : name;
}
