/** The parts in which Attune is timed against wllama. */
import { availableParallelism } from 'node:os';
import { at } from '../../common/arrays';
import { threadsFor } from '../../models/ops/cpu/threads';
import type { Peer, Spreads } from '../page/turns';
import { figure, milliseconds } from '../report';
import type { Visit } from '../stage';
import type { Opening } from '../workers/runner';
import { fewer, unmeasured, withSpread, type Outcome, type Setup } from './outcome';

const THREADS = threadsFor(availableParallelism());
const ON_CPU: Opening = { backend: 'wasm', threads: THREADS };
const ON_GPU: Opening = { backend: 'webgpu', threads: THREADS };

/** Finding wllama's best settings takes a while, so parts share them. */
const peers = new Map<Opening, Peer>();

async function peerOn(opening: Opening, { bench }: Visit, setup: Setup): Promise<Peer | undefined> {
  const { listener } = setup.manifest;
  if (listener.architecture !== 'decoder') return undefined;
  const peer = peers.get(opening) ?? (await bench.peerFor(listener.config.memoryTokens, opening));
  peers.set(opening, peer);
  return peer;
}

function compared({ attune, wllama }: Spreads): string {
  if (!wllama) return `${milliseconds(attune)}. wllama runs only a decoder listener.`;
  const times = figure(wllama.median / attune.median);
  return `${milliseconds(attune)}, ${times}× as fast as wllama's ${milliseconds(wllama)}`;
}

export const cpu = (setup: Setup): Promise<Outcome> =>
  setup.stage.visit(async (visit) => {
    const peer = await peerOn(ON_CPU, visit, setup);
    const found = await visit.bench.turns('wasm', [...new Set([1, THREADS])], setup.runs, peer);
    const [one, all] = [at(found, 0), at(found, found.length - 1)];
    const gain = one.turnMs.attune.median / all.turnMs.attune.median;
    return {
      figures: {
        cpuThreads: THREADS,
        wllamaSettings: peer?.settings,
        ...withSpread('cpuTurnMs', all.turnMs),
        ...withSpread('cpuStepMs', all.stepMs),
        ...withSpread('cpuOneThreadTurnMs', one.turnMs),
      },
      rows: [
        ['CPU, a turn on one thread', compared(one.turnMs)],
        [`CPU, a turn on ${THREADS} threads`, compared(all.turnMs)],
        [`${THREADS} threads against one`, `${figure(gain)}×`],
        [`CPU, one row's step on ${THREADS} threads`, compared(all.stepMs)],
      ],
    };
  });

export const gpu = (setup: Setup): Promise<Outcome> =>
  setup.stage.visit(
    async (visit) => {
      const reason = await visit.bench.whyNoGpu(false);
      if (reason) return unmeasured('gpuTurnMs', 'Hardware GPU, a turn', reason);
      const peer = await peerOn(ON_GPU, visit, setup);
      const found = await visit.bench.turns('webgpu', [THREADS], setup.runs, peer);
      const { turnMs, stepMs } = at(found, 0);
      return {
        figures: { ...withSpread('gpuTurnMs', turnMs), ...withSpread('gpuStepMs', stepMs) },
        rows: [
          ['Hardware GPU, a turn', compared(turnMs)],
          ["Hardware GPU, one row's step", compared(stepMs)],
        ],
      };
    },
    { webgpu: true },
  );

export const start = (setup: Setup): Promise<Outcome> =>
  setup.stage.visit(async (visit) => {
    const peer = await peerOn(ON_CPU, visit, setup);
    const found = await visit.bench.cachedStart(ON_CPU, fewer(setup.runs), peer);
    return {
      figures: withSpread('cachedStartMs', found),
      rows: [['Cached start to first reply', compared(found)]],
    };
  });
