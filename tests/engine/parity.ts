/** TypeScript against what PyTorch wrote into the fixtures. */
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { sum } from '../../common/arrays';
import { onlyVariant } from '../../models/ops/variants';
import { Models } from '../../workers/weights/runtime';
import { SegmentMemory } from '../../workers/memory/segment-memory';
import screenings from '../fixtures/screenings.json';
import shipped from '../fixtures/shipped.json';
import tiny from '../fixtures/tiny.json';
import { describeDecoderParity } from './decoder-parity';
import { expectClose, weightSource } from './helpers';
import { readFeelings } from './transcript';

/** Each set of models, on every variant of the backend's kernels. */
export async function describeParity(ops) {
  afterAll(() => ops.close());
  for (const [name, expected] of Object.entries({ tiny, shipped })) {
    const models = new Models(ops, await weightSource(name));
    const [reader, listener] = [await models.reader(), await models.listener()];
    // A software GPU takes seconds for each sentence of the real models.
    const most = name === 'shipped' && ops.backend === 'webgpu' ? 1 : Infinity;
    const messages = expected.conversation
      .slice(0, 2 * most)
      .map((content, i) => ({ role: i % 2 ? 'assistant' : 'user', content }));
    describe.each(ops.variants.linear)(`the ${name} models on %s`, (variant) => {
      beforeAll(() => ops.useVariants({ linear: onlyVariant(variant) }));
      testReading(reader, listener, expected, most);
      if (name === 'tiny') testEncoderDecoder(reader, listener, messages, expected);
    });
    if (name === 'tiny') continue;
    test('the shipped listener scores a few tokens as PyTorch does', async () => {
      const scores = await scoreReplies(reader, listener, messages, expected);
      // The CPU rounds its activations to 8 bits, which shows most in an unlikely token.
      const [largest, mean] = ops.backend === 'wasm' ? [0.5, 0.06] : [0.05, 0.02];
      expectClose(scores, expected.scores.slice(0, scores.length), largest);
      const gaps = scores.map((score, i) => Math.abs(score - expected.scores[i]));
      expect(sum(gaps) / gaps.length).toBeLessThan(mean);
    });
  }
  await describeDecoderParity(ops);
  for (const [name, cases] of Object.entries(screenings)) {
    const reader = await new Models(ops, await weightSource(name)).reader();
    const some = name === 'shipped' && ops.backend === 'webgpu' ? cases.slice(0, 1) : cases;
    test.each(some)(`the ${name} reader screens case %#`, async ({ text, context, windows }) => {
      const found = (await reader.screen(text, context)).windows;
      expect(found).toHaveLength(windows.length);
      for (const [i, span] of windows.entries()) {
        for (const head in span) expectClose(Object.values(found[i][head]), span[head], 1e-3);
      }
    });
  }
}

function testReading(reader, listener, expected, most) {
  test.each(expected.tokens)('tokenise $text', ({ text, ...ids }) => {
    expect(reader.tokenizer.encode(text)).toEqual(ids.reader);
    expect(listener.tokenizer.encode(text)).toEqual(ids.listener.ids);
    expect(listener.tokenizer.decode(ids.listener.ids)).toBe(ids.listener.decoded);
  });

  test.each(expected.readings.slice(0, most))('read $text', async ({ text, ...heads }) => {
    const { feelings, emotions, windows: spans } = await reader.read(text);
    expectClose(Object.values(feelings), heads.feelings, 2e-3);
    expectClose(Object.values(emotions), heads.emotions, 2e-3);
    for (const head of ['risks', 'topics']) {
      const windows = spans.map((span) => Object.values(span[head]));
      const mean = windows[0].map(
        (_, i) => windows.reduce((sum, w) => sum + w[i], 0) / windows.length,
      );
      expectClose(mean, heads[head], 2e-3);
    }
  });
}

async function scoreReplies(reader, listener, messages, expected) {
  const transcript = await readFeelings(reader, messages);
  const memory = new SegmentMemory();
  const scores = [];
  for (let i = 1; i < transcript.length; i += 2) {
    expectClose(Object.values(transcript[i - 1].feelings), expected.followed[(i - 1) / 2], 1e-3);
    const recalled = await memory.recall(listener, transcript.slice(0, i));
    const reply = listener.tokenizer.encode(transcript[i].content);
    scores.push(...(await listener.score(recalled, [reply])).flat());
  }
  expect(scores.length).toBeGreaterThan(5);
  return scores;
}

function testEncoderDecoder(reader, listener, messages, expected) {
  test('segment by segment over memory scores replies as one masked pass does', async () => {
    expectClose(await scoreReplies(reader, listener, messages, expected), expected.scores, 0.02);
  });

  test('write the same greedy tokens', async () => {
    const memory = await new SegmentMemory().recall(
      listener,
      await readFeelings(reader, messages.slice(0, 1)),
    );
    const greedy = { temperature: 1, minP: 1, noRepeat: 9, minTokens: 9, maxTokens: 6 };
    let written;
    for await (written of listener.write(memory, { ...greedy, candidates: 1, seed: 0 }));
    expect(written[0].tokens).toEqual(expected.greedy);
  });
}
