/** Chooses the tokens that the reader sees of a context. Training does the same in `packing.py`. */
import { at } from '../../common/arrays';
import type { ScreeningContext } from '../../common/screening';
import type { Tokenizer } from '../tokenizer';

export const CLS = 2;
export const SEP = 3;

/** How many of its last tokens are read from the question, the last message and the one before. */
export const PART_TOKENS = [24, 40, 24] as const;

export interface ContextToken {
  id: number;
  /** An index into `PART_TOKENS`. */
  part: number;
}

export function contextTokens(
  tokenizer: Pick<Tokenizer, 'encode'>,
  { question = '', earlier }: ScreeningContext,
  limit: number,
): ContextToken[] {
  const tokens: ContextToken[] = [];
  for (const [part, text] of [question, ...earlier.slice(-2).reverse()].entries()) {
    const room = Math.min(at(PART_TOKENS, part), limit - tokens.length - 1);
    const ids = room > 0 ? tokenizer.encode(text).slice(-room) : [];
    if (ids.length > 0) tokens.push(...[...ids, SEP].map((id) => ({ id, part })));
  }
  return tokens;
}
