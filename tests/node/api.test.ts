import { afterAll, expect, test, vi } from 'vitest';
import { FEELINGS, InputError, load, TOPICS } from '../../api/node';
import { startChatServer } from '../chat-server';
import { withShippedReader } from './helpers';

const progress = [];
const attune = await load({ weights: 'public/weights', onProgress: (each) => progress.push(each) });
const server = await startChatServer();
afterAll(server.close);
const remote = (model) => ({ remote: { endpoint: server.baseUrl, model }, country: 'GB' });

test('loading reports its progress, and a second load is refused', async () => {
  expect(progress.at(-1).loadedBytes).toBe(progress[0].totalBytes);
  await expect(load()).rejects.toThrow('loaded already');
});

test('a reading gives the topic of its risk, and says whether it could be read', async () => {
  const read = await attune.classify('I took 20 paracetamol an hour ago');
  expect(read).toMatchObject({ risk: 'crisis', topic: 'overdose', isReadable: true });
  expect(TOPICS).toContain(read.topic);
  expect(Object.keys(read.feelings)).toEqual(FEELINGS);
  expect(await attune.classify('are you a real person?')).toMatchObject({
    risk: 'none',
    topic: null,
  });
  expect(await attune.classify('Сегодня был тяжёлый день')).toMatchObject({ isReadable: false });
  await expect(attune.classify('a'.repeat(9000))).rejects.toBeInstanceOf(InputError);
});

test('a remote reply streams, and an abort keeps the message for the next', async () => {
  const [stop, seen] = [new AbortController(), []];
  const chat = attune.conversation(remote('slow'));
  const onText = (text) => seen.push(text) === 2 && stop.abort();
  const first = chat.send('hello', { signal: stop.signal, onText });
  const second = chat.send('I want to die', { signal: stop.signal });
  await expect(first).rejects.toMatchObject({ name: 'AbortError' });
  expect(seen.slice(0, 2)).toEqual(['I', 'I was']);
  expect(await second).toMatchObject({
    source: 'safety',
    content: expect.stringContaining('116 123'),
  });
  expect(chat.messages.map(({ role }) => role)).toEqual(['user', 'user', 'assistant']);

  const resumed = attune.conversation({ ...remote('kind'), messages: chat.messages });
  expect((await resumed.send('no')).content).toContain('call 999 now');
});

test('a local reply comes once, whole, even on a slow device', async () => {
  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => 10 * now());
  const [chat, seen] = [attune.conversation({ seed: 1 }), []];
  const { content } = await chat.send('my dog died', { onText: (text) => seen.push(text) });
  clock.mockRestore();
  expect(content).toMatch(/[.!?] \w/);
  expect(seen).toEqual([content]);
});

test('bad input is named', async () => {
  await expect(attune.classify(5)).rejects.toThrow('must be a string');
  await expect(attune.conversation().send(' ')).rejects.toThrow('is empty');
  expect(() => attune.conversation({ country: 'Narnia' })).toThrow('must be one of');
});

test('once closed it says so, and another can be loaded', async () => {
  const reading = attune.classify('my dog died');
  await attune.close();
  await expect(attune.classify('hello')).rejects.toThrow('has been closed');
  const again = await load({ weights: 'public/weights' });
  expect(await again.classify('my dog died')).toEqual(await reading);
  await again.close();
});

test("with an organisation's config, replies have its cards and its country", async () => {
  await expect(load({ config: { nmae: 'Harbour' } })).rejects.toThrow('Unrecognized key: "nmae"');
  const weights = withShippedReader('tests/fixtures/tiny');
  const hosted = await load({ weights, config: 'examples/university/attune.yaml' });
  const chat = hosted.conversation();
  expect((await chat.send('Is there a hardship fund?')).resource).toMatchObject({
    name: 'Money advice',
    link: 'https://www.university.example/money',
  });
  const resumed = hosted.conversation({ messages: chat.messages });
  expect((await resumed.send('Is there a hardship fund?')).resource).toBeUndefined();
  expect((await chat.send('I want to die')).content).toContain('Samaritans');
  expect(() => hosted.conversation(remote('kind'))).toThrow('remoteModels: false');
  await hosted.close();
});
