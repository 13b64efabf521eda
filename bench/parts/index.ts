/** The benchmark's parts. Each gives its figures for the JSON object, and its rows of the table. */
import { sum } from '../../common/arrays';
import { filesOf, type Manifest } from '../../models/weights/manifest';
import type { Spread } from '../../workers/diagnostics/speed/spread';
import type { StepLimit } from '../page/limit';
import { figure, megabytes, milliseconds, signedPercent, type Row } from '../report';
import type { Stage } from '../stage';
import { longestTaskMs } from './main-thread';
import { CAN_MEASURE_MEMORY, longConversation, peakBytes } from './memory';

export interface Setup {
  stage: Stage;
  manifest: Manifest;
  runs: number;
  turns: number;
}

export interface Outcome {
  figures: object;
  rows: Row[];
}

/** A part that starts a worker for each run takes fewer. */
const fewer = (runs: number): number => Math.ceil(runs / 2);

/** The medians as plain numbers under `name`, and their spreads beside them. */
function withSpread(name: string, spreads: Record<string, Spread>): object {
  const medians = Object.entries(spreads).map(([key, { median }]) => [key, median] as const);
  return { [name]: Object.fromEntries(medians), [`${name}Spread`]: spreads };
}

const unmeasured = (key: string, measure: string, reason: string): Outcome => ({
  figures: { [key]: { unmeasured: reason } },
  rows: [[measure, `Unmeasured. ${reason}`]],
});

export const PARTS = {
  async cpu({ stage, runs }) {
    const found = await stage.visit(({ bench }) => bench.turns('wasm', runs));
    return {
      figures: {
        ...withSpread('cpuTurnMs', found.turnMs),
        ...withSpread('cpuStepMs', found.stepMs),
      },
      rows: [
        ['CPU, a turn', milliseconds(found.turnMs.attune)],
        ["CPU, one row's decode step", milliseconds(found.stepMs.attune)],
      ],
    };
  },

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
      ],
    };
  },

  gpu: ({ stage, runs }) =>
    stage.visit(
      async ({ bench }): Promise<Outcome> => {
        const reason = await bench.whyNoGpu(false);
        if (reason) return unmeasured('gpuTurnMs', 'Hardware GPU, a turn', reason);
        const found = await bench.turns('webgpu', runs);
        return {
          figures: {
            ...withSpread('gpuTurnMs', found.turnMs),
            ...withSpread('gpuStepMs', found.stepMs),
          },
          rows: [
            ['Hardware GPU, a turn', milliseconds(found.turnMs.attune)],
            ["Hardware GPU, one row's decode step", milliseconds(found.stepMs.attune)],
          ],
        };
      },
      { webgpu: true },
    ),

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
    const { turnMs, bytes } = await longConversation(stage, turns, runs);
    const { first, last } = turnMs;
    const time = `${signedPercent(last.median / first.median)}: ${milliseconds(last)} against ${milliseconds(first)}`;
    const memory = bytes
      ? `${signedPercent(bytes.last / bytes.first)}: ${megabytes(bytes.last)} against ${megabytes(bytes.first)}`
      : 'Unmeasured. It needs Linux.';
    return {
      figures: {
        longTurns: turns,
        ...withSpread('longTurnMs', turnMs),
        longBytes: bytes ?? { unmeasured: 'It needs Linux.' },
      },
      rows: [
        [`Turn ${turns} against the first with full memory, in time`, time],
        [`Turn ${turns} against the first with full memory, in memory`, memory],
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

  async start({ stage, runs }) {
    const found = await stage.visit(({ bench }) => bench.cachedStart(fewer(runs)));
    return {
      figures: withSpread('cachedStartMs', found),
      rows: [['Cached start to first reply', milliseconds(found.attune)]],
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
