/** The decoder against what PyTorch wrote into the fixture, on every variant of the 4-bit product. */
import { beforeAll, describe, expect, test } from 'vitest';
import { FEELINGS, labelled } from '../../common/labels';
import { onlyVariant } from '../../models/ops/variants';
import { SegmentMemory } from '../../workers/memory/segment-memory';
import { Models } from '../../workers/weights/runtime';
import expected from '../fixtures/tiny-decoder.json';
import { expectClose, weightSource, writeAll } from './helpers';

/**
 * The largest gap in a log-probability, and the mean. The CPU rounds activations to 8 bits, and one
 * variant on the GPU to 16; the others only keep keys and values at 16.
 */
const TOLERANCES = { wasm: [0.25, 0.06], f16: [0.03, 0.005], webgpu: [0.01, 0.002] };

function logSoftmax(logits) {
  const normaliser = Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit), 0));
  return logits.map((logit) => logit - normaliser);
}

export async function describeDecoderParity(ops) {
  const listener = await new Models(ops, await weightSource('tiny-decoder')).listener();
  const { tokenizer, sampling } = listener;

  test.each(expected.tokens)('the decoder tokenises $text', ({ text, ids, decoded }) => {
    expect(tokenizer.encode(text)).toEqual(ids);
    expect(tokenizer.decode(ids)).toBe(decoded);
  });

  describe.each(ops.variants.linear4)('the tiny decoder on %s', (variant) => {
    beforeAll(() => ops.useVariants({ linear4: onlyVariant(variant) }));
    const [largest, mean] = TOLERANCES[variant] ?? TOLERANCES[ops.backend];

    test.each(expected.conversations)('with $notes.length notes', async ({ notes, ...talk }) => {
      expect(listener.pin(notes)).toEqual(talk.pinned);
      const [memory, transcript, found, wanted] = [new SegmentMemory(), [], [], []];
      let sameGreedy = 0;
      for (const turn of talk.turns) {
        transcript.push({ content: turn.message, feelings: labelled(FEELINGS, turn.feelings) });
        const recalled = await memory.recall(listener, transcript, { notes });
        expect(recalled.slice(1).map(({ tokens }) => tokens.length)).toEqual(turn.remembered);

        found.push(...(await listener.score(recalled, [tokenizer.encode(turn.reply)]))[0]);
        wanted.push(...turn.scores);

        const greedy = { ...sampling, candidates: 1, temperature: 1, minP: 1, seed: 0 };
        const [{ tokens, scores }] = await writeAll(listener, recalled, greedy);
        found.push(scores[0]);
        wanted.push(logSoftmax(turn.logits)[tokens[0]]);
        // The seeded model's likeliest tokens are often nearer than 8-bit activations can tell.
        const length = ops.backend === 'wasm' ? 3 : undefined;
        const written = listener.frame(tokens, true).slice(1, turn.greedy.length + 1);
        sameGreedy += written.slice(0, length).join() === turn.greedy.slice(0, length).join();
        transcript.push({ content: turn.reply, feelings: null });
        await memory.recall(listener, transcript, { notes });
      }
      const gaps = found.map((score, i) => Math.abs(score - wanted[i]));
      expectClose(found, wanted, largest);
      expect(gaps.reduce((a, b) => a + b) / gaps.length).toBeLessThan(mean);
      expect(sameGreedy).toBeGreaterThanOrEqual(talk.turns.length - 1);
    });
  });
}
