/** Ranks conversations against a query, and finds the passages and the words to show for each. */

export interface Passage {
  kind: 'title' | 'message' | 'reply';
  text: string;
  /** The time of its turn. A title has none. */
  sentAt?: number;
  /** Words of crisis can be found, but are never quoted. */
  isListable: boolean;
}

export interface Hit {
  score: number;
  /** The best passage, and a second if it has words that the best lacks. */
  passages: Passage[];
}

/** A person looks for what they said, more than for what they were told. */
const WEIGHTS = { title: 3, message: 1, reply: 0.3 };
const EXCERPT_CHARACTERS = 140;
/** Scripts that put no spaces between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/** Without case, accents or apostrophes. */
const folded = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\p{M}'’]/gu, '')
    .toLowerCase();

/** "Neighbours" should find "neighbour", and "worried" should find "worrying". */
function stemPattern(word: string): string {
  const [, stem = word, ending] = /^(\p{L}{3,}?)(ies|ied|ying|y|ing|ed|es|s)$/u.exec(word) ?? [];
  if (!ending) return `${word}\\p{L}*`;
  return `(?:${word}\\p{L}*|${stem}(?:e|y|s|es|ed|ing|ies|ied|ying)?(?!\\p{L}))`;
}

/** A pattern for each word or emoji of a query. A word matches from the start of a word. */
export function termsOf(query: string): RegExp[] {
  const words = new Set(folded(query).match(/[\p{L}\p{N}]+|\p{Extended_Pictographic}/gu));
  return [...words].map((word) => {
    const isAnywhere = UNSPACED.test(word) || !/[\p{L}\p{N}]/u.test(word);
    return new RegExp(isAnywhere ? word : `(?<![\\p{L}\\p{N}])${stemPattern(word)}`, 'gu');
  });
}

interface Match {
  passage: Passage;
  /** The indices of the terms that it has. */
  terms: number[];
}

function matchesIn(passages: Passage[], terms: RegExp[]): Match[] {
  return passages.flatMap((passage) => {
    const text = folded(passage.text);
    const found = terms.flatMap((term, index) => (text.search(term) < 0 ? [] : index));
    return found.length > 0 ? { passage, terms: found } : [];
  });
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** As in BM25, rare words count for more and repeats for less. Words in one passage count again. */
function hitOf(matches: Match[], rarities: number[]): Hit {
  const worth = ({ passage, terms }: Match): number =>
    sum(terms.map((term) => rarities[term] ?? 0)) * terms.length * WEIGHTS[passage.kind];
  const spread = rarities.map((rarity, term) => {
    const having = matches.filter(({ terms }) => terms.includes(term));
    const count = sum(having.map(({ passage }) => WEIGHTS[passage.kind]));
    return (rarity * count) / (count + 1);
  });
  const best = matches.toSorted((a, b) => worth(b) - worth(a));
  const [first, ...others] = best.filter(
    ({ passage }) => passage.isListable && passage.kind !== 'title',
  );
  const second = others.find(({ terms }) => terms.some((term) => !first?.terms.includes(term)));
  return {
    score: sum(spread) + (best[0] ? worth(best[0]) : 0),
    passages: [first, second].flatMap((match) => match?.passage ?? []),
  };
}

/** The conversations that have every term, each anywhere in them. */
export function rank(conversations: Map<string, Passage[]>, terms: RegExp[]): Map<string, Hit> {
  const all = [...conversations].map(([id, passages]) => {
    const matches = matchesIn(passages, terms);
    return { id, matches, has: new Set(matches.flatMap((match) => match.terms)) };
  });
  const rarities = terms.map((_, term) =>
    Math.log(1 + all.length / Math.max(1, all.filter(({ has }) => has.has(term)).length)),
  );
  const whole = all.filter(({ has }) => has.size > 0 && has.size === terms.length);
  return new Map(whole.map(({ id, matches }) => [id, hitOf(matches, rarities)]));
}

/** The text in pieces, of which every second one is a word of the query. */
export function splitAtMatches(text: string, terms: RegExp[]): string[] {
  if (terms.length === 0) return [text];
  // Folding changes lengths, so each folded character keeps the offset that it came from.
  const offsets: number[] = [];
  let [plain, offset] = ['', 0];
  for (const character of text) {
    const part = folded(character);
    offsets.push(...Array<number>(part.length).fill(offset));
    plain += part;
    offset += character.length;
  }
  const anyTerm = new RegExp(terms.map(({ source }) => source).join('|'), 'gu');
  const cuts = [...plain.matchAll(anyTerm)]
    .flatMap(({ index, 0: word }) => [index, index + word.length])
    .map((cut) => offsets[cut] ?? text.length);
  return [0, ...cuts].map((start, index) => text.slice(start, cuts[index]));
}

/** A line or two from a little before the first match. */
export function excerptOf(text: string, terms: RegExp[]): string {
  const line = text.replace(/\s+/g, ' ').trim();
  const [before = ''] = splitAtMatches(line, terms);
  const characters = Array.from(line);
  const fits = characters.length <= EXCERPT_CHARACTERS;
  const start = fits ? 0 : Math.max(0, Array.from(before).length - EXCERPT_CHARACTERS / 4);
  const end = start + EXCERPT_CHARACTERS;
  let excerpt = characters.slice(start, end).join('');
  if (start > 0) excerpt = `…${excerpt.replace(/^\S{0,12}\s/, '')}`;
  return end < characters.length ? `${excerpt.replace(/\s\S{0,12}$/, '')}…` : excerpt;
}
