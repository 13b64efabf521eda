/** The sampling loop that the architectures share. */
import * as tf from '@tensorflow/tfjs';
import { at, range } from '../../common/arrays';
import { seededRandom } from '../../common/random';
import type { Ops } from '../ops/ops';
import { newActiveBatch, newGeneration, type ActiveBatch, type ReplyTokens } from '../ops/sampling';
import { readFinite } from '../ops/tensors';
import type { WriteSettings, Written } from './listener';

export interface Step {
  /** The logits [T, V] after the active batch's tokens. It is recorded once, and replayed. */
  logits(): tf.Tensor;
  /** What was made for it, to be disposed of with it. */
  tensors?: tf.Tensor[];
}

/** Yields the candidates after each readback. Each begins from `settings.prefix`, or from `start`. */
export async function* generate(
  ops: Ops,
  ids: ReplyTokens,
  settings: WriteSettings,
  stepFor: (active: ActiveBatch) => Step,
): AsyncGenerator<Written[]> {
  const { candidates: batchSize, maxTokens, seed, isEnough, noRepeat = maxTokens + 2 } = settings;
  const generation = newGeneration(
    range(maxTokens * batchSize).map(seededRandom(seed)),
    batchSize,
    ids,
  );
  const first = settings.prefix?.at(-1) ?? ids.start;
  let replies = range(batchSize).map((): Written => ({ tokens: [], ended: false, scores: [] }));
  let unfinished = range(batchSize);
  let count = 0;

  try {
    // A step is recorded for the unfinished candidates, and anew when they become fewer.
    while (unfinished.length > 0 && count < maxTokens) {
      const last = (i: number): [number, number] => [i, at(replies, i).tokens.at(-1) ?? first];
      const active = newActiveBatch(generation, count, unfinished.map(last));
      const step = stepFor(active);
      const recording = ops.record(() => {
        ops.sample(step.logits(), generation, active, { ...settings, noRepeat });
      });
      try {
        while (count < maxTokens && unfinished.length === active.tokens.size) {
          const steps = Math.min(ops.stepsPerRead, maxTokens - count);
          recording.replay(steps);
          count += steps;
          const written = await readFinite(ops, generation.written);
          replies = replies.map((reply, i) =>
            unfinished.includes(i) ? sequenceIn(written, i, batchSize, count, ids.end) : reply,
          );
          unfinished = unfinished.filter((i) => {
            const { ended, tokens } = at(replies, i);
            return !ended && !isEnough?.(tokens);
          });
          yield replies;
        }
      } finally {
        recording.dispose();
        tf.dispose([active.tokens, active.slots, step.tensors]);
      }
    }
  } finally {
    tf.dispose([generation.written, generation.noise]);
  }
}

/** One of a generation's sequences after `count` steps, up to its end. */
function sequenceIn(
  written: Float32Array,
  sequence: number,
  batchSize: number,
  count: number,
  end: number,
): Written {
  const column = (offset: number): number[] =>
    range(count, 1).map((step) => at(written, 2 * (step * batchSize + sequence) + offset));
  const [tokens, scores] = [column(0), column(1)];
  const ended = tokens.includes(end);
  const length = ended ? tokens.indexOf(end) : count;
  return { tokens: tokens.slice(0, length), ended, scores: scores.slice(0, length + 1) };
}
