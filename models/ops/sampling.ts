/** A batch of sequences being sampled. It lives on the backend, so that a step needs no readback. */
import * as tf from '@tensorflow/tfjs';
import { integers, newCache, slots } from './tensors';

/** They come with the weights. */
export interface ReplyTokens {
  /** Opens a reply, and is never drawn. */
  start: number;
  end: number;
  /** The ids below this are special. Of them only `end` is drawn. */
  special: number;
}

export interface Sampling {
  temperature: number;
  /** Tokens less likely than this share of the likeliest, after the temperature, are dropped. */
  minP: number;
  /** No run of this many tokens is written twice. */
  noRepeat: number;
  /** The end is held back until this many tokens are written. */
  minTokens: number;
}

export interface Generation {
  batchSize: number;
  tokens: ReplyTokens;
  /** [(1 + steps) * B, 2]: by row, a token and its log-probability. The first B rows stay zero. */
  written: tf.Variable;
  noise: tf.Tensor; // [steps * B] uniform in [0, 1)
}

/** The last token of each of the T sequences that have not finished. */
export interface ActiveBatch {
  tokens: tf.Variable; // [T] int32
  slots: tf.Variable; // [T, 2] int32
}

/** Has room for one token for each number in `noise`. */
export function newGeneration(noise: number[], batchSize: number, tokens: ReplyTokens): Generation {
  const written = newCache(batchSize + noise.length, 2);
  return { batchSize, tokens, written, noise: tf.tensor(noise) };
}

/** Takes each unfinished sequence with its last token, when `step` tokens have been written. */
export function newActiveBatch(
  { batchSize }: Generation,
  step: number,
  unfinished: [sequence: number, token: number][],
): ActiveBatch {
  return tf.tidy(() => ({
    tokens: tf.variable(integers(unfinished.map(([, token]) => token))),
    slots: tf.variable(slots(unfinished.map(([sequence]) => [step, step * batchSize + sequence]))),
  }));
}
