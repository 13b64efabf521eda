/** Times a turn, and a start, on Attune and on wllama. */
import { byLabel } from '../../common/labels';
import type { BackendName } from '../../models/ops/ops';
import { timed, type Spread } from '../../workers/diagnostics/speed/spread';
import { interleave } from '../interleave';
import { bestSettings, WllamaRunner, type Settings } from '../peers/wllama';
import type { Opening, Runner } from '../workers/runner';
import { withWorkers } from './workers';

export type Spreads = { attune: Spread; wllama?: Spread };

/** What wllama is run with. There is none for a listener that llama.cpp can't run. */
export interface Peer {
  memoryTokens: number;
  settings: Settings;
}

export interface Timed {
  turnMs: Spreads;
  stepMs: Spreads;
}

type Timer = Pick<Runner, 'open' | 'turnMs' | 'stepMs'>;

export async function peerFor(memoryTokens: number, opening: Opening): Promise<Peer> {
  return { memoryTokens, settings: await bestSettings(memoryTokens, opening) };
}

/** For each count of threads. Every runtime and count is interleaved with every other. */
export function turns(
  backend: BackendName,
  counts: number[],
  runs: number,
  peer?: Peer,
): Promise<Timed[]> {
  return withWorkers(async (start) => {
    const timers: Record<string, Timer> = {};
    const wllamas: WllamaRunner[] = [];
    for (const threads of counts) {
      await (timers[`attune ${threads}`] = start('attune')).open({ backend, threads });
      if (!peer) continue;
      const wllama = new WllamaRunner(peer.memoryTokens, peer.settings);
      wllamas.push(wllama);
      await (timers[`wllama ${threads}`] = wllama).open({ backend, threads });
    }
    const names = Object.keys(timers);
    const measure = (time: (timer: Timer) => Promise<number>): Promise<Record<string, Spread>> =>
      interleave(runs, names, (name) => time(timers[name] as Timer));
    const turnMs = await measure((timer) => timer.turnMs());
    const stepMs = await measure((timer) => timer.stepMs(1));
    for (const wllama of wllamas) await wllama.close();
    const on = (threads: number, all: Record<string, Spread>): Spreads =>
      byLabel(runtimesWith(peer), (name) => all[`${name} ${threads}`] as Spread);
    return counts.map((threads) => ({ turnMs: on(threads, turnMs), stepMs: on(threads, stepMs) }));
  });
}

const runtimesWith = (peer: Peer | undefined): (keyof Spreads)[] =>
  peer ? ['attune', 'wllama'] : ['attune'];

/** From a new worker to the end of its first turn. The round that warms up fills the caches. */
export function cachedStart(opening: Opening, runs: number, peer?: Peer): Promise<Spreads> {
  return interleave(runs, runtimesWith(peer), async (name) => {
    if (name === 'attune' || !peer)
      return withWorkers((start) => timed(() => start('attune').start(opening)));
    const wllama = new WllamaRunner(peer.memoryTokens, peer.settings);
    const ms = await timed(() => wllama.start(opening));
    await wllama.close();
    return ms;
  });
}
