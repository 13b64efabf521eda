/**
 * The large listener. Its adapter ships with the other weights, and its base is made from the
 * publisher's file into a folder of the user's.
 */
import { mkdir, readFile, rename, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';
import { sum } from '../../common/arrays';
import { messageOf, WeightsError } from '../../common/errors';
import { verify, type Bytes, type WeightSource } from '../../models/weights/load';
import { largeIn, withLarge, type WeightFile } from '../../models/weights/manifest';
import { parseSafetensors } from '../../models/weights/safetensors';
import { readIn } from '../folder';
import { openBackbone, type Backbone } from './backbone';
import { batchesOf } from './base';

export interface MakeOptions {
  /** The address or path of the publisher's file, in place of its own. */
  from?: string | undefined;
  /** Called before each part that has to be made, and after the last. */
  onProgress?: (madeBytes: number, totalBytes: number) => void;
}

/** The base's files have the same paths in it as they would in the weight folder. */
export const largeFolder = (): string =>
  process.env.ATTUNE_CACHE ?? envPaths('attune', { suffix: '' }).cache;

async function isSound(file: WeightFile): Promise<boolean> {
  try {
    await verify(file, await readFile(join(largeFolder(), file.path)));
    return true;
  } catch {
    return false;
  }
}

/** A run that is stopped leaves no half-written file under the name. */
async function keep({ path }: WeightFile, bytes: Bytes): Promise<void> {
  const target = join(largeFolder(), path);
  try {
    await mkdir(dirname(target), { recursive: true });
    await writeFile(`${target}.partial`, bytes);
    await rename(`${target}.partial`, target);
  } catch (error) {
    throw new WeightsError(
      `Can't write the large listener: ${messageOf(error)}. ATTUNE_CACHE names another folder.`,
    );
  }
}

/** Makes whatever is missing or damaged, so it also goes on from a run that was stopped. */
export async function makeLarge(shipped: WeightSource, options: MakeOptions = {}): Promise<void> {
  const entry = largeIn(shipped.manifest);
  const { name, revision, file, rows, balance } = entry.source;
  const { from = `https://huggingface.co/${name}/resolve/${revision}/${file.path}` } = options;
  const bytesOf = (files: WeightFile[]): number => sum(files.map(({ bytes }) => bytes));
  const total = bytesOf(entry.base);
  const kept = JSON.parse(new TextDecoder().decode(await shipped.read(rows))) as number[];
  const factors = balance && parseSafetensors(await shipped.read(balance));

  let backbone: Backbone | undefined;
  let made = 0;
  for (const batch of batchesOf(entry, kept, factors)) {
    if (!(await Promise.all(batch.files.map(isSound))).every(Boolean)) {
      options.onProgress?.(made, total);
      const shards = await batch.make((backbone ??= await openBackbone(from, file.bytes)));
      for (const [index, listed] of batch.files.entries()) {
        const shard = await verify(listed, shards[index] ?? new Uint8Array()).catch(() => {
          throw new WeightsError(`${from} is damaged, or is not revision ${revision} of ${name}.`);
        });
        await keep(listed, shard);
      }
    }
    made += bytesOf(batch.files);
  }
  if (backbone) options.onProgress?.(total, total);
}

/** The shipped weights, with the large listener in the standard one's place. */
export async function openLarge(shipped: WeightSource): Promise<WeightSource> {
  const { base } = largeIn(shipped.manifest);
  await Promise.all(base.map(({ path }) => stat(join(largeFolder(), path)))).catch(() => {
    throw new WeightsError('The large listener has not been made here. Run "attune make-large".');
  });
  return {
    manifest: withLarge(shipped.manifest),
    read: (file) => (base.includes(file) ? readIn(largeFolder(), file) : shipped.read(file)),
  };
}
