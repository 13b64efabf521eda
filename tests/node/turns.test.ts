/** A turn works only on what is new in the conversation. */
import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import { openFolder, openRuntime } from '../../api/folder';
import { range } from '../../common/arrays';
import { Reader } from '../../models/reader/reader';
import { Chat } from '../../workers/dialogue/chat';
import { Dialogue } from '../../workers/dialogue/dialogue';
import { Readings } from '../../workers/dialogue/readings';
import { RULES } from '../../safety/rules';
import { withShippedReader } from './helpers';

const runtime = openRuntime(await openFolder(withShippedReader('tests/fixtures/tiny')));
afterAll(() => runtime.close());
const read = vi.spyOn(Reader.prototype, 'screen');
const ruled = vi.spyOn(RULES[0][0], 'test');
const firstArguments = (spy) => spy.mock.calls.map(([text]) => text);
beforeEach(() => vi.clearAllMocks());

async function chatAfter(texts, dialogue = new Dialogue(runtime)) {
  const chat = new Chat(dialogue, { country: 'GB', seed: 1 });
  for (const text of texts) {
    chat.say(text);
    await chat.recall('That sounds nice.');
  }
  return chat;
}
const answer = (chat, text) => (chat.say(text), chat.answer());
const earlier = range(6).map((i) => `we walked ${i} miles in the park`);

test('each message is read once, and the rules see no old one again', async () => {
  const chat = await chatAfter(earlier);
  await answer(chat, 'my dog died');
  expect(firstArguments(read)).toEqual([...earlier, 'my dog died']);

  vi.clearAllMocks();
  await answer(chat, 'he was twelve');
  expect(firstArguments(read)).toEqual(['he was twelve']);
  expect(new Set(firstArguments(ruled))).toEqual(new Set(['he was twelve']));
});

test('a reply that denies a name that was given is replaced by what was said', async () => {
  const dialogue = new Dialogue(runtime);
  const denial = { content: "You haven't told me your parrot's name.", source: 'local' };
  const write = vi.spyOn(dialogue.writers.listener, 'write').mockResolvedValue(denial);
  const chat = await chatAfter(['my parrot Mango ate a sock'], dialogue);
  expect((await answer(chat, 'what name goes on the cage')).content).toContain('Mango');
  expect(write).toHaveBeenCalledOnce();

  // A program keeps only the words of a conversation, and may go on with a remote model.
  const resumed = await chatAfter([], dialogue);
  resumed.say('what name goes on the cage');
  await resumed.recall(chat.messages.at(-1).content, 'script');
  await answer(resumed, 'he is green');
  expect(write.mock.lastCall[0].transcript.map(({ content }) => content)).toEqual(['he is green']);
});

test('a message that the gate has screened is not read again for its reply or its memory', async () => {
  const dialogue = new Dialogue(runtime);
  const messages = [{ role: 'user', content: 'my dog died' }];
  const setting = { country: 'GB', kept: 'nowhere' };
  expect(await dialogue.guard(messages, setting)).toBeUndefined();
  const reply = await dialogue.reply(messages, { setting, seed: 1 });
  await dialogue.remember([...messages, { role: 'assistant', ...reply }]);
  expect(firstArguments(read)).toEqual(['my dog died']);
});

test('what is remembered changes nothing that a generator hears', async () => {
  const dialogue = new Dialogue(runtime);
  const chat = await chatAfter(earlier, dialogue);
  for (const text of ['我想死', 'anyway, my dog is ill']) chat.say(text);
  await dialogue.inputFor(chat.messages, chat);
  const heard = await dialogue.inputFor(chat.messages, chat);
  expect(heard).toEqual(await new Dialogue(runtime).inputFor(chat.messages, chat));
  expect(heard.transcript).toHaveLength(2 * earlier.length + 1);
});

test('a text that has left the conversation is forgotten', () => {
  const readings = new Readings();
  for (const text of ['kept', 'edited away']) readings.on(text).isWithheldByRules = false;
  readings.keepOnly(['kept']);
  expect([readings.on('kept'), readings.on('edited away')]).toEqual([
    { isWithheldByRules: false },
    {},
  ]);
});
