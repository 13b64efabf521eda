/** The benchmark's parts. Each gives its figures for the JSON object, and its rows of the table. */
import { sum } from '../../common/arrays';
import { filesOf } from '../../models/weights/manifest';
import type { StepLimit } from '../page/limit';
import { figure, megabytes, milliseconds, signedPercent } from '../report';
import { EARLY_TURN } from '../script';
import { firstSentenceMs, longestTaskMs } from './app';
import { cpu, gpu, start } from './compared';
import { CAN_MEASURE_MEMORY, longConversation, peakBytes } from './memory';
import { fewer, unmeasured, withSpread, type Outcome, type Setup } from './outcome';

export const PARTS = {
  cpu,

  async limit({ stage, manifest, runs }) {
    const found = await stage.visit(({ bench }) => bench.limit(manifest.listener, runs));
    const share = ({ share, leastMs, stepMs, boundBy }: StepLimit): string =>
      `${Math.round(100 * share)}%: ${milliseconds(stepMs)} against ${figure(leastMs)} ms, bound by ${boundBy}`;
    const [bytes, products] = [found.bytesPerMs, found.productsPerMs].map((rate) =>
      figure(rate / 1e6),
    );
    return {
      figures: { cpuLimit: found },
      rows: [
        [
          "One thread's limits",
          `${bytes ?? ''} GB/s, and ${products ?? ''} billion products a second`,
        ],
        ["One row's step, as a share of the limit", share(found.oneRow)],
        ["Eight rows' step, as a share of the limit", share(found.eightRows)],
        ["A segment's, as a share of the limit", share(found.segment)],
      ],
    };
  },

  gpu,

  'gpu-work': ({ stage }) =>
    stage.visit(
      async ({ bench }): Promise<Outcome> => {
        const reason = await bench.whyNoGpu(true);
        if (reason) return unmeasured('gpuWorkPerToken', 'GPU work for a token', reason);
        const work = await bench.gpuWork();
        const made = `${work.buffers} buffers and ${work.bindGroups} bind groups made`;
        const batches = `in 8 tokens, passes: ${8 * work.passes}, readbacks: ${8 * work.readbacks}`;
        return {
          figures: { gpuWorkPerToken: work },
          rows: [['GPU work for a token', `${work.dispatches} dispatches; ${made}; ${batches}`]],
        };
      },
      { webgpu: true },
    ),

  async long({ stage, turns, runs }) {
    const { turnMs, bytes, live } = await longConversation(stage, turns, runs);
    const { first, last } = turnMs;
    const time = `${signedPercent(last.median / first.median)}: ${milliseconds(last)} against ${milliseconds(first)}`;
    const compared = (sizes: typeof bytes): string =>
      sizes
        ? `${signedPercent(sizes.last / sizes.first)}: ${megabytes(sizes.last)} against ${megabytes(sizes.first)}`
        : 'Unmeasured. It needs Linux.';
    return {
      figures: {
        longTurns: turns,
        ...withSpread('longTurnMs', turnMs),
        longBytes: bytes ?? { unmeasured: 'It needs Linux.' },
        longLiveBytes: live ?? { unmeasured: 'It needs Linux.' },
      },
      rows: [
        [`Turn ${turns} against turn ${EARLY_TURN}, in time`, time],
        [`Turn ${turns} against turn ${EARLY_TURN}, in memory`, compared(bytes)],
        ["The same, in the worker's live JavaScript objects", compared(live)],
      ],
    };
  },

  async resume({ stage, runs }) {
    const found = await stage.visit(({ bench }) => bench.resume(fewer(runs)));
    const { stored, encoded } = found;
    const ratio = `${figure(encoded.median / stored.median)}×: ${milliseconds(stored)} against ${milliseconds(encoded)}`;
    return {
      figures: withSpread('resumeMs', found),
      rows: [['Resuming from stored memory, against encoding it', ratio]],
    };
  },

  async memory({ stage, manifest }) {
    const measure = 'Peak memory of the worker';
    if (!CAN_MEASURE_MEMORY) return unmeasured('memoryBytes', measure, 'It needs Linux.');
    const peak = await peakBytes(stage);
    const weights = sum(
      [manifest.reader, manifest.listener].flatMap(filesOf).map(({ bytes }) => bytes),
    );
    return {
      figures: { memoryBytes: { peak, weights } },
      rows: [
        [
          measure,
          `${figure(peak / weights)}× the weights: ${megabytes(peak)} against ${megabytes(weights)}`,
        ],
      ],
    };
  },

  start,

  async 'first-sentence'({ stage, runs }) {
    const found = await firstSentenceMs(stage, runs);
    return {
      figures: withSpread('firstSentenceMs', { attune: found }),
      rows: [['From Send to the first sentence, in the app', milliseconds(found)]],
    };
  },

  async 'main-thread'({ stage }) {
    const ms = await longestTaskMs(stage);
    return {
      figures: { longestTaskMs: ms },
      rows: [['Longest main-thread task during a reply', `${figure(ms)} ms`]],
    };
  },
} satisfies Record<string, (setup: Setup) => Promise<Outcome>>;

export type PartName = keyof typeof PARTS;
