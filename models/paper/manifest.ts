/** The `manifest.json` of the paper's weight set: Goel et al.'s classifier and generator. */
import * as z from 'zod/mini';
import { FEELINGS, PAPER_GROUPS } from '../../common/labels';
import { encoderDecoderEntry } from '../listener/encoder-decoder/entry';
import { count, file, filesOf, stored, type WeightFile } from '../weights/files';
import { labels, PAPER_FORMAT, parseAs } from '../weights/manifest';

/** Where the set is, in a weight folder that has it. */
export const PAPER_FOLDER = 'paper/';

const classifierConfig = z.object({
  vocabulary: count,
  width: count,
  cells: count,
  dense: count,
  maxTokens: count,
});

const manifest = z.object({
  groups: labels(PAPER_GROUPS),
  feelings: labels(FEELINGS),
  lemmas: file,
  classifier: z.object({ ...stored, config: classifierConfig }),
  listener: encoderDecoderEntry,
});

export type PaperManifest = z.infer<typeof manifest>;
export type ClassifierConfig = z.infer<typeof classifierConfig>;

/** The two models share a tokenizer, which is listed once. */
export function paperFiles({ lemmas, classifier, listener }: PaperManifest): WeightFile[] {
  const files = [lemmas, ...filesOf(classifier), ...filesOf(listener)];
  return [...new Map(files.map((each) => [each.path, each])).values()];
}

export function parsePaperManifest(bytes: Uint8Array): PaperManifest {
  return parseAs(PAPER_FORMAT, manifest, bytes);
}
