/** The shipped listener, through the product's own kernels. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { predictedTranscript, surprises } from '../../cli/evaluate/listener';
import { sum } from '../../common/arrays';
import { openModels } from '../engine/helpers';

const [shipped] = await openModels('shipped');

test('its loss on validation conversations stays low', async () => {
  const talks = readFileSync('training/corpus/conversations/valid.txt', 'utf8')
    .replace(/[{}]/g, '')
    .split('\n\n', 4)
    .map((talk) => talk.split('\n', 6).flatMap((turn) => turn.split(' | ')));
  const listener = await shipped.listener();
  const nats = [];
  for (const talk of talks) {
    nats.push(...(await surprises(listener, await predictedTranscript(shipped, talk))));
  }
  const replies = talks.flatMap((talk) => talk.filter((_, i) => i % 2));
  const tokens = sum(replies.map((reply) => listener.tokenizer.encode(reply).length + 1));
  expect(tokens).toBeGreaterThan(300);
  expect(sum(nats) / tokens).toBeLessThan(1.95);
});
