/** The benchmark's peers compute what Attune does, on the tiny models. */
import '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
import * as ort from 'onnxruntime-web';
import { expect, test } from 'vitest';
import { checkGaps, gapsBetween } from '../../bench/agreement';
import { interleave } from '../../bench/interleave';
import { loadGraphs } from '../../bench/peers/graphs';
import { peerModels } from '../../bench/peers/models';
import { openOnnx } from '../../bench/peers/onnx';
import { exportOnnx, PRODUCTS } from '../../bench/peers/onnx-export';
import { openTfjs } from '../../bench/peers/tfjs';
import { Turns } from '../../workers/diagnostics/speed/turn';
import { openModels, weightSource } from '../engine/helpers';

/** It fits the tiny reader's window, and three of it overflow the tiny listener's memory. */
const TEXT = 'my old dog is ill, and I am so sad';
const source = await weightSource('tiny');
const graphs = await loadGraphs(source);

async function takeTurn(models) {
  const turns = await Turns.open(models, TEXT);
  const written = await turns.turn();
  return { turns, written, feelings: turns.memory.at(-1).feelings };
}

const peers = {};
for (const product of Object.keys(PRODUCTS)) {
  const peer = await openOnnx(ort, 'wasm', (graph) => exportOnnx(graphs, graph, product));
  peers[product] = await takeTurn(await peerModels(peer, source));
}
await tf.setBackend('wasm');
peers.tfjs = await takeTurn(await peerModels(openTfjs(graphs), source));
const tensorsBefore = tf.memory().numTensors;
await peers.tfjs.turns.turn();
const tensorsLeft = tf.memory().numTensors - tensorsBefore;

// Attune's backend has the stock one's name.
for (const { kernelName } of tf.getKernelsForBackend('wasm'))
  tf.unregisterKernel(kernelName, 'wasm');
tf.removeBackend('wasm');
const [tiny, shipped] = await openModels('tiny', 'shipped');
const listener = await tiny.listener();
const attune = await takeTurn({ reader: await tiny.reader(), listener });

async function gapsOf(peer, memory = attune.turns.memory) {
  const replies = peer.written.map(({ tokens }) => tokens);
  return gapsBetween(peer, attune.feelings, await listener.score(memory, replies));
}

test.each([
  ['tfjs', 0.002],
  ['float', 0.002],
  ['blocks', 0.002],
  ['dynamic', 0.1],
])("%s gives Attune's feelings and scores", async (name, tolerance) => {
  expect(peers[name].written.map(({ scores }) => scores.length)).toEqual(Array(8).fill(24));
  const gaps = await gapsOf(peers[name]);
  expect(gaps.feelings).toBeLessThan(tolerance);
  expect(gaps.scores).toBeLessThan(tolerance);
});

test.each(['tfjs', 'float'])("%s draws Attune's tokens from the same seed", (name) => {
  const [found, expected] = [peers[name], attune].map(({ written }) =>
    written.map(({ tokens }) => tokens.join()),
  );
  // Rounding may tip one draw, and part that lane for good.
  expect(found.filter((tokens, lane) => tokens === expected[lane]).length).toBeGreaterThanOrEqual(
    6,
  );
});

test('a peer that remembers something else is refused', async () => {
  const gaps = await gapsOf(peers.tfjs, [
    await listener.encode({ tokens: [9, 8, 1], feelings: null, message: 0 }, []),
  ]);
  expect(() => checkGaps('tfjs', gaps)).toThrow('tfjs disagrees with Attune');
  expect(() => checkGaps('onnxruntime', { feelings: 0, scores: NaN })).toThrow('disagrees');
});

test("onnxruntime's wide bound still refuses the shipped listener over another memory", async () => {
  const real = await shipped.listener();
  const peer = await takeTurn({ reader: await shipped.reader(), listener: real });
  const tokens = real.tokenizer.encode('I start a new job on Monday.');
  const other = await real.encode({ tokens, feelings: peer.feelings, message: 0 }, []);
  const replies = peer.written.map((reply) => reply.tokens);
  const gaps = gapsBetween(peer, peer.feelings, await real.score([other], replies));
  expect(() => checkGaps('onnxruntime', gaps)).toThrow('disagrees');
});

test('a turn leaves no tensor behind to slow TensorFlow.js', () => {
  expect(tensorsLeft).toBe(0);
});

test('measures take turns to go first, and their first round is not counted', async () => {
  const order = [];
  const spreads = await interleave(2, ['a', 'b'], async (name) => order.push(name));
  expect(order.join('')).toBe('abbaab');
  expect([spreads.a.median, spreads.b.median, spreads.a.runs]).toEqual([4.5, 4.5, 2]);
});
