/** The engine under Node: weights from a folder, on WebAssembly. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, WeightsError } from '../common/errors';
import { MATCHER_FOLDER, parseMatcherManifest } from '../models/matcher';
import { openCpu } from '../models/ops/cpu';
import { parsePaperManifest } from '../models/paper/manifest';
import type { WeightFile } from '../models/weights/files';
import { verify, type Bytes, type WeightSource } from '../models/weights/load';
import { formatOf, MANIFEST_PATH, PAPER_FORMAT, parseManifest } from '../models/weights/manifest';
import type { PaperSource } from '../workers/writers/paper/pair';
import { embedOn, type Embed, type MatcherSource } from '../workers/weights/matcher';
import { Runtime } from '../workers/weights/runtime';
import { nodeThreads } from './threads';

async function read(folder: string, path: string): Promise<Bytes> {
  try {
    return await readFile(join(folder, path));
  } catch (error) {
    throw new WeightsError(`Can't read the weights in ${folder}: ${messageOf(error)}`);
  }
}

export const readIn = async (folder: string, file: WeightFile): Promise<Bytes> =>
  verify(file, await read(folder, file.path));

async function open<Listed>(
  folder: string,
  parse: (bytes: Bytes) => Listed,
): Promise<WeightSource<Listed>> {
  return {
    manifest: parse(await read(folder, MANIFEST_PATH)),
    read: (file) => readIn(folder, file),
  };
}

export const openFolder = (folder: string): Promise<WeightSource> => open(folder, parseManifest);

export const openPaperFolder = (folder: string): Promise<PaperSource> =>
  open(folder, parsePaperManifest);

/** No tuning changes it, so it is always the one among the `shipped` weights. */
export const openMatcher = (shipped: string): Promise<MatcherSource> =>
  open(join(shipped, MATCHER_FOLDER), parseMatcherManifest);

export const embedFrom = (shipped: string, runtime: Runtime): Embed =>
  embedOn(runtime, () => openMatcher(shipped));

export async function isPaperFolder(folder: string): Promise<boolean> {
  return formatOf(await read(folder, MANIFEST_PATH)) === PAPER_FORMAT;
}

export function openRuntime(source: WeightSource): Runtime {
  return new Runtime(source, { openCpu, threads: nodeThreads() });
}
