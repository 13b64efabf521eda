/** Downloads from a loopback server that misbehaves, into a stand-in for the Cache API. */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { filesOf } from '../../models/weights/manifest';
import { Download } from '../../workers/weights/download';
import { FOLDERS, weightSource } from '../engine/helpers';

const { manifest } = await weightSource('tiny');
const files = [manifest.reader, manifest.listener].flatMap(filesOf);
const shard = manifest.listener.shards[0].path;
let server, folder, requests, faults, cached, isFull;

const FAULTS = {
  cut(response, bytes) {
    response.writeHead(200, { 'content-length': bytes.length });
    response.write(bytes.subarray(0, 500), () => response.destroy());
  },
  stall: (response, bytes) => response.write(bytes.subarray(0, 500)),
  page: (response) => response.end('<!DOCTYPE html><title>Sign in</title>'),
  flipped: (response, bytes) => response.end(bytes.with(900, bytes[900] ^ 1)),
  missing: (response) => response.writeHead(404).end(),
};

beforeEach(async () => {
  [requests, faults, cached, isFull] = [[], [], new Map(), false];
  server = createServer(({ url }, response) => {
    const bytes = readFileSync(FOLDERS.tiny + url);
    requests.push(url.slice(1));
    const fault = url.endsWith(shard) && faults.shift();
    if (fault) FAULTS[fault](response, bytes);
    else response.end(bytes);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  folder = `http://127.0.0.1:${server.address().port}/`;
  const cache = {
    keys: async () => [...cached.keys()].map((url) => ({ url })),
    delete: async (url) => cached.delete(url),
    match: async (url) => cached.has(url) && new Response(cached.get(url)),
    async put(url, response) {
      if (isFull) throw new DOMException('full', 'QuotaExceededError');
      cached.set(url, await response.arrayBuffer());
    },
  };
  vi.stubGlobal('caches', { open: async () => cache });
});

afterEach(() => {
  server.closeAllConnections();
  server.close();
});

async function visit(onProgress) {
  const download = await Download.open(folder, { retryMs: [1], stallMs: 2000 });
  download.onProgress = onProgress;
  for (const file of files) await download.read(file);
  return download;
}
const timesFetched = () => files.map(({ path }) => requests.filter((url) => url === path).length);
const expected = (shardTimes) => files.map(({ path }) => (path === shard ? shardTimes : 1));

test('progress ends at the total, and a second visit fetches no file', async () => {
  let last;
  await visit((progress) => (last = progress));
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  expect(last).toMatchObject({ loadedBytes: total, totalBytes: total });
  await visit();
  expect(timesFetched()).toEqual(expected(1));
});

test.each([
  ['cut', 'was cut off'],
  ['stall', 'stalled'],
  ['page', 'A web page came in place of'],
  ['flipped', 'does not match its hash'],
  ['missing', 'answered 404'],
])('a %s shard is tried again, then named, and spoils nothing', async (fault, message) => {
  faults = [fault, fault];
  await expect(visit()).rejects.toThrow(message);
  expect(cached.has(folder + shard)).toBe(false);
  await visit();
  expect(timesFetched()).toEqual(expected(3));
});

test('a full cache is reported, and no file is fetched twice in the visit', async () => {
  isFull = true;
  const download = await visit();
  for (const file of files) await download.read(file);
  expect(download.cache.keptAll).toBe(false);
  expect(timesFetched()).toEqual(expected(1));
});

test('a damaged copy in the cache is replaced, and an old file dropped', async () => {
  await visit();
  cached
    .set(folder + shard, new ArrayBuffer(9))
    .set(`${folder}listener/old.safetensors`, new ArrayBuffer(9));
  await visit();
  expect(timesFetched()).toEqual(expected(2));
  expect(cached.size).toBe(files.length);
});
