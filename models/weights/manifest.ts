/** A weight folder's `manifest.json`: each model's sizes, and its files with their hashes. */
import * as z from 'zod/mini';
import { WeightsError } from '../../common/errors';
import { EMOTIONS, FEELINGS, RISKS, TOPICS } from '../../common/labels';
import { listenerEntry } from '../listener/architectures';
import { largeEntry, type LargeEntry } from '../listener/decoder/entry';
import { count, filesOf, sizes, stored, type WeightFile } from './files';

export { filesOf, type WeightFile };

export const MANIFEST_PATH = 'manifest.json';
const FORMAT = 'attune-weights';
export const PAPER_FORMAT = 'attune-paper-weights';
export const MATCHER_FORMAT = 'attune-matcher';
const VERSIONS = { [FORMAT]: 2, [PAPER_FORMAT]: 1, [MATCHER_FORMAT]: 1 };

export const readerConfig = z.object({
  ...sizes,
  embeddingWidth: count,
  windowTokens: count,
  /** How much it reads of the turns before a message. The reader of version 1 reads none. */
  contextTokens: z.optional(count),
});

export const labels = (expected: readonly string[]): z.ZodMiniType<string[]> =>
  z.array(z.string()).check(z.refine((names) => names.join() === expected.join()));

const distinct = z
  .array(z.string())
  .check(z.refine((names) => new Set(names).size === names.length));

const reader = z.object({
  ...stored,
  config: readerConfig,
  /** They take the place of the manifest's, and include them, since the gate relies on those. */
  topics: z.optional(distinct.check(z.refine((names) => TOPICS.every((t) => names.includes(t))))),
  cues: z.optional(distinct),
});

const MAX_OWN_LABELS = 1000;

const ownLabels = z.object({
  names: z.array(z.string().check(z.minLength(1))).check(
    z.minLength(1),
    z.maxLength(MAX_OWN_LABELS),
    z.refine((names) => new Set(names).size === names.length),
  ),
  /** Whether a text can have several, or none. */
  multiple: z.boolean(),
});

const tunedReader = z
  .object({
    ...stored,
    config: readerConfig,
    /** The heads that it was tuned on. Risk can't be among them. */
    gives: z.array(z.enum(['feelings', 'emotions', 'labels'])).check(z.minLength(1)),
    labels: z.optional(ownLabels),
  })
  .check(
    z.refine(({ gives, labels }) => gives.includes('labels') === (labels !== undefined), {
      path: ['labels'],
    }),
  );

const header = z.object({ format: z.enum([FORMAT, PAPER_FORMAT, MATCHER_FORMAT]), version: count });

const manifest = z.object({
  feelings: labels(FEELINGS),
  emotions: labels(EMOTIONS),
  risks: labels(RISKS),
  topics: labels(TOPICS),
  reader,
  tunedReader: z.optional(tunedReader),
  listener: listenerEntry,
  large: z.optional(largeEntry),
});

export type Manifest = z.infer<typeof manifest>;
export type ReaderConfig = z.infer<typeof readerConfig>;
export type TunedReader = z.infer<typeof tunedReader>;
export type OwnLabels = z.infer<typeof ownLabels>;

/** A tuned reader that gives only the user's own labels has no part in a chat. */
export function tunedForChat({ tunedReader }: Manifest): TunedReader | undefined {
  return tunedReader?.gives.some((head) => head !== 'labels') ? tunedReader : undefined;
}

export function largeIn({ large }: Manifest): LargeEntry {
  if (!large) throw new WeightsError('These weights list no large listener.');
  return large;
}

/** With the large listener in the standard one's place. */
export const withLarge = (manifest: Manifest): Manifest => ({
  ...manifest,
  listener: largeIn(manifest),
});

/** All but the large listener's, which a folder may list and not have. */
export function allFiles({ reader, tunedReader, listener }: Manifest): WeightFile[] {
  return [reader, tunedReader ?? [], listener].flat().flatMap(filesOf);
}

/** The files that are loaded before the first reply. The paper's take the listener's place. */
export function filesForChat(
  manifest: Manifest,
  writer = filesOf(manifest.listener),
): WeightFile[] {
  return [...[manifest.reader, tunedForChat(manifest) ?? []].flat().flatMap(filesOf), ...writer];
}

function jsonIn(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new WeightsError(`${MANIFEST_PATH} is not valid JSON.`);
  }
}

export function formatOf(bytes: Uint8Array): string | undefined {
  return header.safeParse(jsonIn(bytes)).data?.format;
}

export function parseAs<Parsed>(
  format: string,
  schema: z.ZodMiniType<Parsed>,
  bytes: Uint8Array,
): Parsed {
  const json = jsonIn(bytes);
  const found = header.safeParse(json).data;
  if (!found) throw new WeightsError(`${MANIFEST_PATH} does not describe Attune's weights.`);
  if (found.format !== format)
    throw new WeightsError(`${MANIFEST_PATH} is of "${found.format}" in place of "${format}".`);
  if (found.version > VERSIONS[found.format]) {
    throw new WeightsError(
      `The weights are in format ${found.version}, and this Attune reads ${VERSIONS[found.format]}. Update Attune.`,
    );
  }
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const field = parsed.error.issues[0]?.path.join('.');
  throw new WeightsError(`${MANIFEST_PATH} has a missing or wrong "${field ?? ''}".`);
}

export function parseManifest(bytes: Uint8Array): Manifest {
  return parseAs(FORMAT, manifest, bytes);
}
