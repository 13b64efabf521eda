/** The remote client against a real llama.cpp server, which this starts on loopback. */
import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import { onlyFeeling } from '../../common/labels';
import { PROMPTS } from '../../common/remote/endpoint';
import { listModels, streamReply, testModel } from '../../workers/writers/remote/client';
import { requestFor } from '../../workers/writers/remote/prompts';
import { tinyGguf, WORDS } from './tiny-gguf';

const PROGRAM = process.env.LLAMA_SERVER ?? 'llama-server';
const KEY = 'local-key';
const SAID = WORDS.join('').trim();

const servers = [];
let folder, endpoint;

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

async function serve(...flags) {
  const port = await freePort();
  const server = spawn(PROGRAM, [
    ...['--model', join(folder, 'tiny.gguf'), '--alias', 'tiny', '--chat-template', 'chatml'],
    ...['--host', '127.0.0.1', '--port', `${port}`, '--api-key', KEY, '--offline'],
    ...['--ctx-size', '2048', '--parallel', '1', '--threads', '1', ...flags],
  ]);
  servers.push(server);
  let log = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (log += text));
  const origin = `http://127.0.0.1:${port}`;
  const isUp = () =>
    fetch(`${origin}/health`).then(
      ({ ok }) => ok,
      () => false,
    );
  const hasEnded = () => (server.exitCode ?? server.signalCode) !== null;
  await expect.poll(async () => hasEnded() || isUp()).toBe(true);
  if (hasEnded()) throw new Error(`${PROGRAM} ended:\n${log}`);
  return { baseUrl: `${origin}/v1`, key: KEY };
}

test.beforeAll(async () => {
  const { error, stderr } = spawnSync(PROGRAM, ['--version'], { encoding: 'utf8' });
  if (error)
    throw new Error(
      `This check needs llama.cpp, and could not run "${PROGRAM}". Put llama-server on PATH, or its path in LLAMA_SERVER.`,
    );
  console.log(`llama.cpp ${/version.*/.exec(stderr)}`);
  folder = mkdtempSync(join(tmpdir(), 'attune-'));
  writeFileSync(join(folder, 'tiny.gguf'), tinyGguf());
  endpoint = await serve();
});

test.afterAll(() => {
  for (const server of servers) server.kill();
  if (folder) rmSync(folder, { recursive: true });
});

function ask(prompt, { to = endpoint, content = 'My train was late', ...streaming } = {}) {
  const transcript = [{ content, feelings: onlyFeeling('annoyed') }];
  const input = { transcript, emotion: 'annoyance', notes: [], wishes: {} };
  return streamReply(to, requestFor(input, { ...to, model: 'tiny', prompt }), streaming);
}

test('its model is listed and tested', async () => {
  expect(await listModels(endpoint)).toEqual(['tiny']);
  await testModel(endpoint, 'tiny');
});

for (const prompt of PROMPTS) {
  test(`prompt ${prompt} streams a whole reply`, async () => {
    const seen = [];
    const reply = await ask(prompt, { onText: (text) => seen.push(text) });
    const content = prompt === 'b' ? `Looks like you're feeling annoyed. ${SAID}` : SAID;
    expect(reply).toEqual({ content, cutShort: false });
    expect(seen.length).toBeGreaterThan(2);
    expect(seen.filter((text) => !content.startsWith(text))).toEqual([]);
  });
}

test('a reply can be stopped, and the next one comes', async () => {
  const stop = new AbortController();
  expect(await ask('a', { signal: stop.signal, onText: () => stop.abort() })).toBeUndefined();
  expect((await ask('a')).content).toBe(SAID);
});

test("the server's limit on length is reported", async () => {
  const to = await serve('--n-predict', '2');
  expect(await ask('a', { to })).toEqual({ content: 'I hear', cutShort: true });
});

test('each failure gets its own advice', async () => {
  const to = (changes) => ({ to: { ...endpoint, ...changes } });
  await expect(ask('a', to({ key: 'wrong' }))).rejects.toThrow('did not accept the key');
  await expect(ask('a', to({ key: undefined }))).rejects.toThrow('wants a key');
  await expect(ask('a', to({ baseUrl: `${endpoint.baseUrl}/x` }))).rejects.toThrow(
    'Check the address',
  );
  await expect(ask('a', { content: 'late '.repeat(1000) })).rejects.toThrow('too long for this');
});

test('the command holds a conversation with it', async () => {
  const flags = ['reply', '--json', '--endpoint', endpoint.baseUrl, '--model', 'tiny'];
  const env = { ...process.env, ATTUNE_API_KEY: KEY };
  const running = promisify(execFile)(process.execPath, ['build/attune.js', ...flags], { env });
  const texts = ['My train was late', 'And then it rained'];
  running.child.stdin.end(
    JSON.stringify({ messages: texts.map((content) => ({ role: 'user', content })) }),
  );
  const { messages } = JSON.parse((await running).stdout);
  const reply = { role: 'assistant', content: SAID, source: 'remote' };
  expect(messages.filter(({ role }) => role === 'assistant')).toEqual([reply, reply]);
});
