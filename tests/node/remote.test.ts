import { afterAll, describe, expect, test, vi } from 'vitest';
import { remoteFrom } from '../../cli/remote';
import { MAX_MESSAGE_CHARACTERS } from '../../common/conversation';
import { onlyFeeling } from '../../common/labels';
import { listModels, streamReply, testModel } from '../../workers/writers/remote/client';
import { baseUrlOf, BUDGET_CHARACTERS, keyOf, PROMPTS } from '../../common/remote/endpoint';
import { requestFor } from '../../workers/writers/remote/prompts';
import { ownWords, shownText } from '../../common/remote/shown';
import { FAILURES, startChatServer } from '../chat-server';

const server = await startChatServer();
afterAll(server.close);

const endpoint = { baseUrl: server.baseUrl, key: 'sk-secret', patienceSeconds: 1 };
const user = (content, feeling = 'sad') => ({ content, feelings: onlyFeeling(feeling) });
const listener = (content) => ({ content, feelings: null });
const TALK = [user('I have an exam', 'anxious'), listener('When is it?'), user('I failed it')];
const request = (prompt, model = 'kind', talk = TALK) =>
  requestFor(
    { transcript: talk, emotion: 'annoyance', notes: [], wishes: {} },
    { ...endpoint, model, prompt },
  );
const messagesFor = (prompt, talk) => request(prompt, 'kind', talk).body.messages;

describe('the prompts', () => {
  const plain = [
    { role: 'user', content: 'I have an exam' },
    { role: 'assistant', content: 'When is it?' },
    { role: 'user', content: 'I failed it' },
  ];

  test("A, B and C are the thesis's, with nothing added", () => {
    expect(request('a').body).toEqual({ model: 'kind', messages: plain, stream: true });
    expect(messagesFor('b')).toEqual([
      ...plain,
      { role: 'assistant', content: "Looks like you're feeling annoyed." },
    ]);
    expect(messagesFor('c')).toEqual(
      plain.with(2, { role: 'user', content: "I failed it Try to understand how I'm feeling." }),
    );
  });

  test("Attune's has the voice, the feelings and their movement, and none of the person's words", () => {
    const [system, ...rest] = messagesFor('attune');
    expect(system.content).toMatch(/short sentences.*sad \(100%\).*from anxious to sad/s);
    expect(system.content).not.toContain('exam');
    expect(rest).toEqual(plain);
  });

  const input = { transcript: TALK, emotion: 'annoyance', notes: [], wishes: {} };
  const bodyFor = (more, remote) =>
    requestFor({ ...input, ...more }, { ...endpoint, ...remote }).body.messages;

  test('B names a corrected feeling', () => {
    const corrected = { isCorrected: true, feelings: onlyFeeling('sad', 'lonely') };
    expect(bodyFor(corrected, { prompt: 'b' }).at(-1).content).toMatch(
      /^Looks like you're feeling (sad and lonely|lonely and sad)\.$/,
    );
  });

  test("notes go only by consent, under Attune's prompt, as the person's own words", () => {
    const notes = ['x'.repeat(3000), 'My name is Jo'];
    const carries = (remote) => JSON.stringify(bodyFor({ notes }, remote)).includes('is Jo');
    expect(PROMPTS.filter((prompt) => carries({ prompt }))).toEqual([]);
    expect(PROMPTS.filter((prompt) => carries({ prompt, sharesNotes: true }))).toEqual(['attune']);
    const [system, first, ...rest] = bodyFor({ notes }, { prompt: 'attune', sharesNotes: true });
    expect(system.content).not.toContain('Jo');
    expect(first.content).toMatch(/:\n- My name is Jo\n\nI have an exam$/);
    expect(rest).toEqual(plain.slice(1));
  });

  test("Attune's passes on the person's wishes", () => {
    const [system] = bodyFor(
      { wishes: { mode: 'listen', noQuestions: true } },
      { prompt: 'attune' },
    );
    expect(system.content).toMatch(/just to listen.*Ask no question/);
  });

  test('reasoning that was stored with a reply is not sent back', () => {
    const talk = TALK.with(1, listener('They sound tense.</think> When is it?'));
    expect(messagesFor('a', talk)).toEqual(plain);
  });

  test('a long conversation loses its oldest messages, and starts with the person', () => {
    const long = [1, 2, 3].flatMap((n) => [
      user(`${n}`.repeat(0.4 * BUDGET_CHARACTERS)),
      listener('Oh.'),
    ]);
    const { body, omitted } = request('a', 'kind', [...long, user('so')]);
    expect(body.messages.map(({ content }) => content[0])).toEqual(['2', 'O', '3', 'O', 's']);
    expect(omitted).toBe(2);
  });
});

describe('a reply', () => {
  test('streams, and the request has the key and no word of the device', async () => {
    const seen = [];
    const sent = request('a');
    const reply = await streamReply(endpoint, sent, { onText: (text) => seen.push(text) });
    expect(seen.slice(0, 2)).toEqual(['That', 'That sounds']);
    expect(reply).toEqual({ content: seen.at(-1), cutShort: false });
    const { headers, body } = server.requests.at(-1);
    expect(body).toEqual(sent.body);
    expect(headers.authorization).toBe('Bearer sk-secret');
    expect(Object.keys(headers).filter((name) => name.startsWith('x-'))).toEqual([]);
  });

  test.each(['kind', 'echoing'])("has B's opening once from a %s server", async (model) => {
    const { content } = await streamReply(endpoint, request('b', model));
    expect(content).toMatch(/^Looks like you're feeling annoyed\. (?!Looks)\w/);
  });

  test("leaves out the model's reasoning, and says when it was cut short", async () => {
    expect((await streamReply(endpoint, request('a', 'thinking'))).content).toBe('I am sorry.');
    expect((await streamReply(endpoint, request('a', 'wordy'))).cutShort).toBe(true);
  });

  test.each(['unopened', 'rambling', 'bracketed', 'parts', 'unfinished', 'pinging'])(
    'from "%s" is whole and clean, and so is all that streams the next time',
    async (model) => {
      const seen = [];
      const reply = { content: 'I am sorry.', cutShort: false };
      expect(await streamReply(endpoint, request('a', model))).toEqual(reply);
      await streamReply(endpoint, request('a', model), { onText: (text) => seen.push(text) });
      expect(seen.map((text) => reply.content.slice(0, text.length))).toEqual(seen);
      expect(seen.at(-1)).toBe(reply.content);
    },
  );

  test('that never ends is cut at the limit', async () => {
    const { content, cutShort } = await streamReply(endpoint, request('a', 'endless'));
    expect([content.length, cutShort]).toEqual([MAX_MESSAGE_CHARACTERS, true]);
  });

  test('comes though the server has just closed an idle connection', async () => {
    for (let round = 0; round < 3; round++) {
      await streamReply(endpoint, request('a', 'unstreamed'));
      await new Promise((resolve) => setTimeout(resolve, 20));
      server.closeIdle();
      expect((await streamReply(endpoint, request('a', 'unstreamed'))).content).toBe(
        'All at once.',
      );
    }
  });

  test.each(Object.keys(FAILURES))(
    `from "%s" tells a widget's visitor nothing that only its owner can do`,
    async (model) => {
      const proxy = { ...endpoint, key: undefined, setUpIn: 'widget' };
      const error = await streamReply(proxy, request('a', model)).catch((thrown) => thrown);
      expect(error.name).toBe('RemoteError');
      expect(error.message).not.toMatch(
        /settings|key|Check|Choose|Give|another (model|server)|said/,
      );
    },
  );

  test('is not opened twice when the model says the opening its own way', () => {
    const opening = "Looks like you're feeling sad.";
    expect(shownText('It looks like you are feeling sad! Why?', opening)).toBe(`${opening} Why?`);
    const goingOn = "Looks like you're feeling sad, and no wonder.";
    expect([shownText, ownWords].map((part) => part(goingOn, opening))).toEqual([
      goingOn,
      'and no wonder.',
    ]);
  });

  test('is taken from a server that does not stream', async () => {
    expect((await streamReply(endpoint, request('a', 'unstreamed'))).content).toBe('All at once.');
  });

  test('can be stopped', async () => {
    const stop = new AbortController();
    const options = { signal: stop.signal, onText: () => stop.abort() };
    expect(await streamReply(endpoint, request('a', 'slow'), options)).toBeUndefined();
  });

  test.each(Object.entries(FAILURES))(
    'from "%s" fails with its cause, once, and without the key',
    async (model, cause) => {
      const before = server.requests.length;
      const error = await streamReply(endpoint, request('a', model)).catch((thrown) => thrown);
      expect(error.message).toMatch(cause);
      expect(error.stack).not.toContain('sk-secret');
      expect(server.requests.length).toBe(before + 1);
    },
  );
});

test('the models are listed, and one is tested', async () => {
  expect(await listModels(endpoint)).toEqual(['kind', 'markdown']);
  await testModel(endpoint, 'slow');
  await expect(testModel(endpoint, 'broke')).rejects.toThrow('out of credit');
});

test("OpenAI's key is for OpenAI alone, and another server's has its own name", () => {
  vi.stubEnv('OPENAI_API_KEY', 'openai').stubEnv('ATTUNE_API_KEY', 'other');
  const keyFor = (address) => remoteFrom({ endpoint: address, model: 'm' }).key;
  expect(['https://api.openai.com/v1', 'https://eu.api.openai.com/v1'].map(keyFor)).toEqual([
    'openai',
    'openai',
  ]);
  for (const address of [
    server.baseUrl,
    'http://api.openai.com/v1',
    'https://api.openai.com.example/v1',
  ])
    expect(keyFor(address)).toBe('other');
  vi.stubEnv('ATTUNE_API_KEY', '');
  expect(keyFor(server.baseUrl)).toBeUndefined();
  vi.unstubAllEnvs();
});

test('an address and a key are taken as people paste them, and no secret fits in an address', () => {
  for (const pasted of [' http://localhost:1/v1/ ', 'http://localhost:1/v1/chat/completions'])
    expect(baseUrlOf(pasted)).toBe('http://localhost:1/v1');
  for (const wrong of ['localhost:1', 'http://me:secret@localhost', 'http://localhost?key=secret'])
    expect(() => baseUrlOf(wrong)).toThrow(/^The address(?!.*secret)/);
  expect([' Bearer sk-1\n', ' '].map(keyOf)).toEqual(['sk-1', undefined]);
});
