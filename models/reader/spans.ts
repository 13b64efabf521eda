/** Cuts a message's tokens into the stretches that the reader reads one at a time. */
import { range } from '../../common/arrays';
import type { Tokenizer } from '../tokenizer';

/** A message of more tokens than this is also read in parts, and no sentence's part is longer. */
const PART_TOKENS = 32;
/** A shorter sentence, such as "Goodbye.", says too little to be read without its neighbour. */
const SENTENCE_TOKENS = 6;
const SENTENCE_END = /(?<=[.!?…])\s+|\n/;

/** Cuts the tokens into even pieces, and gives each run of `run` pieces. */
function runsOf(tokens: number[], pieces: number, run: number): number[][] {
  const cut = (piece: number): number => Math.floor((piece * tokens.length) / pieces);
  return range(pieces - run + 1).map((first) => tokens.slice(cut(first), cut(first + run)));
}

/** As few windows as will hold the tokens, of even size. */
export function windowsOf(tokens: number[], size: number): number[][] {
  return runsOf(tokens, Math.ceil(tokens.length / size), 1);
}

/** Stretches of at most `size` tokens, each of which shares half with the next. */
function overlapping(tokens: number[], size: number): number[][] {
  return tokens.length > size ? runsOf(tokens, Math.ceil((2 * tokens.length) / size), 2) : [tokens];
}

function sentencesOf(text: string, tokenizer: Pick<Tokenizer, 'encode'>): number[][] {
  const sentences: number[][] = [];
  for (const sentence of text.split(SENTENCE_END)) {
    const [tokens, last] = [tokenizer.encode(sentence), sentences.at(-1)];
    if (last && Math.min(last.length, tokens.length) < SENTENCE_TOKENS) last.push(...tokens);
    else if (tokens.length > 0) sentences.push(tokens);
  }
  return sentences;
}

/** A long message's sentences, and each two together, since one sign can take two. */
export function partsOf(
  text: string,
  tokenizer: Pick<Tokenizer, 'encode'>,
  windowSize: number,
): number[][] {
  const size = Math.min(PART_TOKENS, windowSize);
  const sentences = sentencesOf(text, tokenizer);
  if (sentences.flat().length <= size) return [];
  const pairs = range(sentences.length - 1).map((i) => sentences.slice(i, i + 2).flat());
  return [
    ...sentences.flatMap((sentence) => overlapping(sentence, size)),
    ...pairs.filter((pair) => pair.length <= size),
  ];
}
