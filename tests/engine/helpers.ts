import { afterAll, expect } from 'vitest';
import { openCpu } from '../../models/ops/cpu';
import { verify } from '../../models/weights/load';
import { parseManifest } from '../../models/weights/manifest';
import { Models } from '../../workers/weights/runtime';

export const inBrowser = typeof window !== 'undefined';
export const FOLDERS = {
  tiny: 'tests/fixtures/tiny',
  'tiny-context': 'tests/fixtures/tiny-context',
  'tiny-decoder': 'tests/fixtures/tiny-decoder',
  shipped: 'public/weights',
};

export async function openOps() {
  if (!inBrowser) return openCpu();
  const { openWebGpu } = await import('../../models/ops/webgpu');
  return openWebGpu({ allowSoftware: true });
}

export async function readBytes(path) {
  if (inBrowser)
    return new Uint8Array(await (await fetch(`/${path.replace('public/', '')}`)).arrayBuffer());
  const { readFile } = await import(/* @vite-ignore */ 'node:fs/promises');
  return readFile(path);
}

export async function weightSource(name) {
  return {
    manifest: parseManifest(await readBytes(`${FOLDERS[name]}/manifest.json`)),
    read: async (file) => verify(file, await readBytes(`${FOLDERS[name]}/${file.path}`)),
  };
}

/** Opens this run's backend for the rest of the test file. */
export async function openModels(...names) {
  const ops = await openOps();
  afterAll(() => ops.close());
  return Promise.all(names.map(async (name) => new Models(ops, await weightSource(name))));
}

export function expectClose(found, expected, tolerance) {
  expect(found.length).toBe(expected.length);
  const gaps = Array.from(found, (value, i) => Math.abs(value - expected[i]));
  expect(gaps.reduce((a, b) => Math.max(a, b), 0)).toBeLessThanOrEqual(tolerance);
}

/** Stands in for IndexedDB. */
export function mapStore() {
  const records = new Map();
  return {
    records,
    get: async (key) => records.get(key)?.slice(),
    set: async (key, bytes) => void records.set(key, bytes.slice()),
    keepOnly: async (keys) => records.forEach((_, key) => keys.has(key) || records.delete(key)),
  };
}

/** The candidates once they are all finished. */
export async function writeAll(listener, memory, settings) {
  let written;
  for await (written of listener.write(memory, settings));
  return written;
}
