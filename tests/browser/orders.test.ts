/** The page's own logic and the real worker, on the tiny models, through seeded orders of events. */
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import {
  conversationStore,
  newConversation,
  resumeConversation,
} from '../../app/chat/conversation';
import { deleteConversation } from '../../app/chat/forgetting';
import { messagesOf } from '../../app/chat/messages';
import { client, modelsStore, noteStatus, readerStore } from '../../app/chat/models';
import { answer, edit, repliesStore, send, startReplying, stopReply } from '../../app/chat/replies';
import { loadSpan } from '../../app/storage/transcripts';
import { newSecret } from '../../common/cipher';
import { openCpu } from '../../models/ops/cpu';
import { SHIPPED_PROTOCOL } from '../../safety/protocol';
import { PLAIN_SITE } from '../../safety/site';
import { Models } from '../../workers/weights/runtime';
import { SegmentMemory } from '../../workers/memory/segment-memory';
import { openSegmentStore, setMemorySecret } from '../../workers/memory/segment-store';
import { expectClose, FOLDERS, weightSource } from '../engine/helpers';
import { readFeelings } from '../engine/transcript';

const models = new Models(await openCpu(), await weightSource('tiny'));
const open = () => conversationStore.getState();

// The tiny reader has random weights, and sees a faint sign in everything.
const certainty = { ...SHIPPED_PROTOCOL.certainty, faint: 0.5 };
const site = { ...PLAIN_SITE, protocol: { ...SHIPPED_PROTOCOL, certainty } };

async function load() {
  const weightsUrl = new URL(`/${FOLDERS.tiny}/`, location.href).href;
  await client.call({ type: 'load-readers', weightsUrl, backend: 'wasm', site });
  readerStore.setState({ isReady: true, readsFeelings: true });
  await client.call({ type: 'load-listener' }, noteStatus);
}

const settled = () =>
  vi.waitUntil(() => !repliesStore.getState().writing && open().turns.every(({ reply }) => reply), {
    interval: 2,
    timeout: 60_000,
  });

/** Each takes the messages that should be stored, and gives those that should be after it. */
const EVENTS = {
  async send(sent, text) {
    await send(text);
    return [...sent, text];
  },
  stop: () => stopReply(),
  wait: () => settled().then(() => undefined),
  retry(sent) {
    if (sent.length > 0) void answer(open().turns.at(-1));
  },
  async edit(sent, text) {
    if (sent.length === 0) return sent;
    await edit(open().turns.at(-1), text);
    return sent.with(-1, text);
  },
  async delete() {
    await deleteConversation(open().id);
    return [];
  },
  async reload() {
    client.close();
    modelsStore.setState({ phase: 'loading' }, true);
    readerStore.setState(readerStore.getInitialState());
    repliesStore.setState(repliesStore.getInitialState());
    conversationStore.setState(conversationStore.getInitialState());
    await resumeConversation();
    await load();
  },
};

const event = fc.tuple(
  fc.constantFrom('send', 'send', 'send', ...Object.keys(EVENTS)),
  fc.constantFrom('my dog is ill', 'i got the job', 'thank you', 'it was a long day '.repeat(4)),
  fc.nat(15),
);

test('no order of send, stop, retry, edit, delete and reload leaves memory at odds with the transcript', async () => {
  const [reader, listener] = [await models.reader(), await models.listener()];
  const seen = { compared: 0, reused: 0 };
  const secret = newSecret();
  client.setMemorySecret(secret);
  setMemorySecret(secret);
  startReplying();
  await load();
  const property = fc.asyncProperty(
    fc.array(event, { minLength: 4, maxLength: 10 }),
    async (events) => {
      await newConversation();
      let sent = [];
      for (const [name, text, pause] of events) {
        sent = (await EVENTS[name](sent, text)) ?? sent;
        await new Promise((resolve) => setTimeout(resolve, pause));
      }
      await settled();

      const turns = await loadSpan({ conversation: open().id });
      expect(turns.map(({ content }) => content)).toEqual(sent);
      const transcript = await readFeelings(reader, turns.flatMap(messagesOf));
      const stored = new SegmentMemory({ get: openSegmentStore().get, set() {}, keepOnly() {} });
      const afresh = new SegmentMemory();
      const [found, expected] = [
        await stored.recall(listener, transcript),
        await afresh.recall(listener, transcript),
      ];
      expect(found.map(({ tokens }) => tokens)).toEqual(expected.map(({ tokens }) => tokens));
      const floats = ({ states }) => new Float32Array(states.buffer);
      found.forEach((each, index) => expectClose(floats(each), floats(expected[index]), 1e-4));
      seen.compared += afresh.encodedTokens;
      seen.reused += afresh.encodedTokens - stored.encodedTokens;
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 25 });
  client.close();
  expect(seen.reused).toBeGreaterThan(seen.compared / 2);
}, 300_000);
