/** Text to token ids and back. The normalisation is part of the file that training wrote. */
import { Tokenizer as Pipeline } from '@huggingface/tokenizers';

export interface Tokenizer {
  encode(text: string): number[];
  decode(ids: number[]): string;
}

/** Takes the bytes of a `tokenizer.json`. */
export function parseTokenizer(bytes: Uint8Array): Tokenizer {
  const description = JSON.parse(new TextDecoder().decode(bytes)) as object;
  const pipeline = new Pipeline(description, { clean_up_tokenization_spaces: false });
  return {
    // For text that normalises to nothing the library gives one word boundary; training gives none.
    encode: (text) =>
      pipeline.normalizer?.normalize(text) === '' ? [] : pipeline.encode(text).ids,
    decode: (ids) => (ids.length > 0 ? pipeline.decode(ids) : ''),
  };
}
