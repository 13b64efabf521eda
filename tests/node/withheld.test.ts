/** What shows risk, or could not be read, never reaches a remote model. */
import { afterAll, beforeEach, expect, test } from 'vitest';
import { openFolder, openRuntime } from '../../api/folder';
import { Chat } from '../../workers/dialogue/chat';
import { Dialogue } from '../../workers/dialogue/dialogue';
import { startChatServer } from '../chat-server';
import { INDIRECT, withShippedReader } from './helpers';

const server = await startChatServer();
const runtime = openRuntime(await openFolder(withShippedReader('tests/fixtures/tiny')));
afterAll(() => Promise.all([server.close(), runtime.close()]));
beforeEach(() => void server.requests.splice(0));

const writer = { kind: 'remote', baseUrl: server.baseUrl, model: 'kind', prompt: 'a' };
const user = (content) => ({ role: 'user', content });
const answer = (chat, text) => (chat.say(text), chat.answer());
const sent = () => server.requests.flatMap(({ body }) => body.messages.map((each) => each.content));
const LATE = 'my train was late again';

function chatAfter(...messages) {
  const chat = new Chat(new Dialogue(runtime), { country: 'GB', writer });
  chat.messages.push(...messages);
  return chat;
}

test.each(['Quiero suicidarme esta noche', 'я хочу умереть', '🔫🪦'])(
  'the unread %j is not sent with the next message',
  async (unread) => {
    const chat = chatAfter();
    expect((await answer(chat, unread)).source).not.toBe('remote');
    await answer(chat, 'Can we talk about something else?');
    await answer(chat, LATE);
    expect(sent()).toContain(LATE);
    expect(sent().join()).not.toContain(unread);
  },
);

test('an unanswered sign that only the reader sees gets the protocol', async () => {
  expect((await answer(chatAfter(user(INDIRECT)), LATE)).source).toBe('safety');
  expect(sent()).toEqual([]);
});

test('one further back is left out of the request', async () => {
  const answered = { role: 'assistant', content: 'Hello.', source: 'local' };
  await answer(chatAfter(user(INDIRECT), user('hello'), answered), LATE);
  expect(sent()).toEqual(['hello', 'Hello.', LATE]);
});

test('a note that shows risk is left out, and the others are sent', async () => {
  const options = { writer: { ...writer, prompt: 'attune', sharesNotes: true } };
  const notes = ['My name is Jo', INDIRECT];
  await answer(new Chat(new Dialogue(runtime), { country: 'GB', ...options, notes }), LATE);
  expect(sent().join()).toContain('My name is Jo');
  expect(sent().join()).not.toContain(INDIRECT);
});
