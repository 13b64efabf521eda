/** Reads each word as its lemma, by the table that training wrote. */
import * as z from 'zod/mini';
import { WeightsError } from '../../common/errors';
import type { Tokenizer } from '../tokenizer';

/**
 * The tokenizer's first `vocabulary` ids are the models' own. The rest are inflected forms, and
 * `table` is a JSON list of their lemmas' ids.
 */
export function lemmatising(words: Tokenizer, table: Uint8Array, vocabulary: number): Tokenizer {
  const lemmas = z
    .array(z.int().check(z.minimum(0), z.lt(vocabulary)))
    .safeParse(JSON.parse(new TextDecoder().decode(table))).data;
  function lemmaOf(id: number): number {
    const lemma = id < vocabulary ? id : lemmas?.[id - vocabulary];
    if (lemma === undefined) throw new WeightsError('The lemmas do not fit the tokenizer.');
    return lemma;
  }
  return { encode: (text) => words.encode(text).map(lemmaOf), decode: (ids) => words.decode(ids) };
}
