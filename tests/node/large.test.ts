/** Making the large listener, with the tiny backbone on a loopback server as its publisher. */
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { openFolder, openRuntime, readIn } from '../../api/folder';
import { makeLarge, openLarge } from '../../api/large';
import { parseManifest } from '../../models/weights/manifest';

const TINY = 'tests/fixtures/tiny-decoder';
const BACKBONE = 'tests/fixtures/tiny-backbone/model.safetensors';
const listed = JSON.parse(readFileSync(`${TINY}/manifest.json`, 'utf8'));
const manifest = parseManifest(Buffer.from(JSON.stringify({ ...listed, large: listed.listener })));
const { base } = listed.listener;

/** Like the shipped folder, it has all but the base. */
const whole = await openFolder(TINY);
const shipped = {
  manifest,
  read: (file) =>
    base.some(({ path }) => path === file.path) ? Promise.reject(new Error()) : whole.read(file),
};

let cache;
beforeEach(() => vi.stubEnv('ATTUNE_CACHE', (cache = mkdtempSync(join(tmpdir(), 'attune-')))));
afterEach(() => rmSync(cache, { recursive: true }));

/** `answer` may give a status in place of the range. */
async function publisher(answer = () => 206) {
  const [file, ranges] = [readFileSync(BACKBONE), []];
  const server = createServer((request, response) => {
    const [start, last] = request.headers.range.match(/\d+/g).map(Number);
    const status = answer(ranges.push(last + 1 - start));
    if (status !== 206) return response.writeHead(status).end();
    response.writeHead(206, { 'content-range': `bytes ${start}-${last}/${file.length}` });
    response.end(file.subarray(start, last + 1));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close());
  return { from: `http://127.0.0.1:${server.address().port}/model.safetensors`, ranges };
}

function expectTrainersBytes() {
  for (const { path } of base)
    expect(readFileSync(join(cache, path)).equals(readFileSync(join(TINY, path))), path).toBe(true);
}

test("it makes the trainer's bytes, which then run", async () => {
  await expect(openLarge(shipped)).rejects.toThrow('attune make-large');
  const made = [];
  await makeLarge(shipped, {
    from: BACKBONE,
    onProgress: (bytes, total) => made.push(bytes / total),
  });
  expectTrainersBytes();
  expect([made[0], made.at(-1), made.length]).toEqual([0, 1, 4]);

  const runtime = openRuntime(await openLarge(shipped));
  await runtime.warmUp();
  expect(await runtime.run(async (models) => (await models.listener()).canContinue)).toBe(true);
  await runtime.close();
});

test("it makes the trainer's bytes of a balanced base", async () => {
  const folder = 'tests/fixtures/tiny-balanced';
  const { balance, words, layers } = JSON.parse(readFileSync(`${folder}/base.json`, 'utf8'));
  const files = [...words, ...layers.flat()].map((f) => ({ ...f, path: `large/${f.path}` }));
  const large = { ...listed.listener, base: files, source: { ...listed.listener.source, balance } };
  const balanced = {
    manifest: parseManifest(Buffer.from(JSON.stringify({ ...listed, large }))),
    read: (file) => (file.path === balance.path ? readIn(folder, file) : shipped.read(file)),
  };
  await makeLarge(balanced, { from: BACKBONE });
  for (const file of files) await readIn(cache, file);
  expect(files.at(-1).sha256).not.toBe(base.at(-1).sha256);
});

test('it goes on from a run that broke off, and mends a damaged shard', async () => {
  const broken = await publisher((count) => (count > 16 ? 404 : 206));
  await expect(makeLarge(shipped, broken)).rejects.toThrow('answered 404');

  const again = await publisher((count) => (count === 3 ? 503 : 206));
  await makeLarge(shipped, again);
  expectTrainersBytes();
  const fetched = again.ranges.reduce((a, b) => a + b);
  expect(fetched).toBeLessThan(readFileSync(BACKBONE).length / 2);

  const idle = await publisher();
  await makeLarge(shipped, idle);
  expect(idle.ranges).toEqual([]);

  writeFileSync(join(cache, base[0].path), 'damaged');
  await makeLarge(shipped, idle);
  expectTrainersBytes();
});

test('another file is refused, and nothing made from it is kept', async () => {
  const from = join(cache, 'other.safetensors');
  const file = readFileSync(BACKBONE);
  writeFileSync(from, file.subarray(1));
  await expect(makeLarge(shipped, { from })).rejects.toThrow("is not the publisher's file");
  writeFileSync(from, file.fill(0x3c, file.length - 50));
  await expect(makeLarge(shipped, { from })).rejects.toThrow('is damaged');
  expect(existsSync(join(cache, base[0].path))).toBe(false);
  await expect(makeLarge(shipped, { from: join(cache, 'none') })).rejects.toThrow("Can't read");
  await expect(makeLarge(shipped, await publisher(() => 200))).rejects.toThrow('--from');
});
