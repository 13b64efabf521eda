/** The engine under Node: weights from a folder, on WebAssembly. */
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, WeightsError } from '../models/errors';
import { openCpu } from '../models/ops/cpu';
import { verify, type Bytes, type WeightSource } from '../models/weights/load';
import { MANIFEST_PATH, parseManifest } from '../models/weights/manifest';
import { Runtime } from '../workers/runtime';

export async function openFolder(folder: string): Promise<WeightSource> {
  async function read(path: string): Promise<Bytes> {
    try {
      return await readFile(join(folder, path));
    } catch (error) {
      throw new WeightsError(`Can't read the weights in ${folder}: ${messageOf(error)}`);
    }
  }
  return {
    manifest: parseManifest(await read(MANIFEST_PATH)),
    read: async (file) => verify(file, await read(file.path)),
  };
}

export function openRuntime(source: WeightSource): Runtime {
  return new Runtime(source, { openCpu });
}
