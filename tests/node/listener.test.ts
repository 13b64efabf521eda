/** The shipped listener, through the product's own kernels. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { predictedTranscript, surprises } from '../../cli/evaluate/listener';
import { sum } from '../../common/arrays';
import { openModels } from '../engine/helpers';

const [shipped] = await openModels('shipped');

const TALKS = readFileSync('training/corpus/conversations/valid.txt', 'utf8')
  .replace(/[{}]/g, '')
  .split('\n\n', 4)
  .map((talk) => talk.split('\n', 6).flatMap((turn) => turn.split(' | ')));

async function lossOn(talks) {
  const listener = await shipped.listener();
  const nats = [];
  for (const talk of talks) {
    nats.push(...(await surprises(listener, await predictedTranscript(shipped, talk))));
  }
  const replies = talks.flatMap((talk) => talk.filter((_, i) => i % 2));
  const tokens = sum(replies.map((reply) => listener.tokenizer.encode(reply).length + 1));
  expect(tokens).toBeGreaterThan(300);
  return sum(nats) / tokens;
}

test('its loss on validation conversations stays low', async () => {
  expect(await lossOn(TALKS)).toBeLessThan(1.95);
});

test('it still makes sense once memory has slid', async () => {
  const { tokenizer, config } = await shipped.listener();
  expect(tokenizer.encode(TALKS.flat().join(' ')).length).toBeGreaterThan(
    1.1 * config.memoryTokens,
  );
  expect(await lossOn([TALKS.flat()])).toBeLessThan(2.2);
});
