/** A GPU is kept only if it is measured as no slower than the processor. */
import { expect, test } from 'vitest';
import { checkKnownAnswers } from '../../models/ops/known-answers';
import { unlessSlower } from '../../workers/weights/backend-choice';
import { openOps } from '../engine/helpers';

test('one that is slower than very many threads is passed over', async () => {
  await expect(unlessSlower(await openOps(), 1e6)).rejects.toThrow('slower than the processor');
});

test('a quicker one is kept, and works afterwards', async () => {
  const ops = await openOps();
  const record = () => ({ replay: (times) => spin(times * 1e-4), dispose() {} });
  const spin = (ms) => {
    for (const end = performance.now() + ms; performance.now() < end;);
  };
  const quick = { ...ops, record };
  expect(await unlessSlower(quick, 2)).toBe(quick);
  await checkKnownAnswers(ops);
  ops.close();
});
