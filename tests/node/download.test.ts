/** Downloads from a loopback server that misbehaves, into a stand-in for the Cache API. */
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { filesOf } from '../../models/weights/manifest';
import { Download, PAPER } from '../../workers/weights/download';
import { FOLDERS, weightSource } from '../engine/helpers';

const { manifest } = await weightSource('tiny');
const files = [manifest.reader, manifest.listener].flatMap(filesOf);
const shard = manifest.listener.shards[0].path;
let server, folder, requests, faults, cached, isFull, served;
const keyOf = ({ sha256 }) => `${folder}?sha256=${sha256}`;
const PATIENCE = { retries: 1, minTimeout: 1, stallMs: 2000 };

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
  served = {};
  server = createServer(({ url }, response) => {
    const path = url.startsWith('/paper/')
      ? `tests/fixtures/paper-tiny${url.slice(6)}`
      : FOLDERS.tiny + url;
    const bytes = served[url.slice(1)] ?? readFileSync(path);
    requests.push(url.slice(1));
    const fault = url.endsWith(shard) && faults.shift();
    if (fault) FAULTS[fault](response, bytes);
    else response.end(bytes);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  folder = `http://127.0.0.1:${server.address().port}/`;
  const cache = {
    keys: async (only) =>
      [...cached.keys()].filter((url) => url === (only ?? url)).map((url) => ({ url })),
    delete: async (url) => cached.delete(url),
    match: async (url) => (cached.has(url) ? new Response(cached.get(url)) : undefined),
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
  const download = await Download.open(folder, PATIENCE);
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
  expect(cached.has(keyOf(manifest.listener.shards[0]))).toBe(false);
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

test('a damaged copy in the cache is replaced', async () => {
  await visit();
  cached.set(keyOf(manifest.listener.shards[0]), new ArrayBuffer(9));
  await visit();
  expect(timesFetched()).toEqual(expected(2));
});

test('an update fetches only what changed, and drops what is no longer listed', async () => {
  await visit();
  const paper = await Download.openAs(PAPER, `${folder}paper/`, PATIENCE);
  await paper.prefetch(PAPER.files(paper.manifest));
  const papers = [...cached.keys()].filter((url) => url.includes('/paper/'));

  const bytes = Buffer.from('new weights');
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  const changed = { path: shard, bytes: bytes.length, sha256 };
  const renamed = { ...manifest.listener.tokenizer, path: 'listener/renamed.json' };
  const next = JSON.parse(readFileSync(`${FOLDERS.tiny}/manifest.json`));
  Object.assign(next.listener, { shards: [changed], tokenizer: renamed });
  served = { 'manifest.json': JSON.stringify(next), [shard]: bytes };
  requests = [];

  const download = await Download.open(folder, PATIENCE);
  const listed = [...filesOf(manifest.reader), changed, renamed];
  expect(await download.missing(listed)).toEqual([changed]);
  await download.prefetch(listed);
  expect(requests).toEqual(['manifest.json', shard]);
  expect(new Set(cached.keys())).toEqual(
    new Set([`${folder}manifest.json`, ...listed.map(keyOf), ...papers]),
  );
});

test('files that the last release kept by path are not fetched again', async () => {
  const others = [`${folder}paper/manifest.json`, `${folder}paper/words/lemmas.json`];
  for (const { path } of files) cached.set(folder + path, readFileSync(`${FOLDERS.tiny}/${path}`));
  for (const url of [...others, `${folder}listener/old.safetensors`]) cached.set(url, 'x');
  await visit();
  expect(requests).toEqual(['manifest.json']);
  expect(new Set(cached.keys())).toEqual(
    new Set([`${folder}manifest.json`, ...files.map(keyOf), ...others]),
  );
});

test('a prefetch that fails keeps the other files, and the next goes on from there', async () => {
  faults = ['missing', 'missing'];
  const download = await Download.open(folder, PATIENCE);
  await expect(download.prefetch(files)).rejects.toThrow('answered 404');
  await download.prefetch(files);
  expect(timesFetched()).toEqual(expected(3));
});

test('the kept manifest stands in for a page that comes in its place', async () => {
  await visit();
  served = { 'manifest.json': '<html>Sign in' };
  expect((await visit()).manifest).toEqual(manifest);
  expect(timesFetched()).toEqual(expected(1));
});
