/** The worker's memory, as the growth of its process's resident memory, and a long conversation. */
import { readFile } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import type { WebWorker } from 'puppeteer-core';
import { range, sum } from '../../common/arrays';
import type { Spread } from '../../workers/diagnostics/speed/spread';
import { interleave } from '../interleave';
import { EARLY_TURN, TURNS_TO_FILL } from '../script';
import type { Stage, Visit } from '../stage';

/** Only Linux tells a process's peak. */
export const CAN_MEASURE_MEMORY = process.platform === 'linux';

/** Bytes by process. */
type Resident = Map<number, number>;

/** A figure of `/proc/PID/status`, for each of the browser's renderers. */
async function resident({ browser }: Visit, field: 'VmRSS' | 'VmHWM'): Promise<Resident> {
  const session = await browser.target().createCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const bytes: Resident = new Map();
  for (const { id } of processInfo.filter(({ type }) => type === 'renderer')) {
    const status = await readFile(`/proc/${id}/status`, 'utf8');
    bytes.set(id, 1024 * Number(new RegExp(`^${field}:\\s*(\\d+) kB`, 'm').exec(status)?.[1]));
  }
  return bytes;
}

/** A helper thread never leaves the kernels, so it would never answer. */
const workersOf = ({ page }: Visit): WebWorker[] =>
  page.workers().filter((each) => !each.url().includes('helper-thread'));

/** The workers' JavaScript objects, without the room that V8 keeps spare for new ones. */
async function liveBytes(visit: Visit): Promise<number> {
  const heaps = workersOf(visit).map(({ client }) => client.send('Runtime.getHeapUsage'));
  return sum((await Promise.all(heaps)).map(({ usedSize }) => usedSize));
}

async function settled(visit: Visit): Promise<Resident> {
  await visit.page.evaluate('gc()');
  for (const worker of workersOf(visit)) await worker.evaluate('gc()');
  // Freed pages go back to the system a little later.
  await setTimeout(2000);
  return resident(visit, 'VmRSS');
}

/** The browser has renderers of its own. The page's, which runs the worker, is the one that grew most. */
function growth(before: Resident, after: Resident): number {
  return Math.max(...[...before].map(([id, bytes]) => (after.get(id) ?? 0) - bytes));
}

/** On a first visit: the download, a conversation that fills the memory, and three more turns. */
export function peakBytes(stage: Stage): Promise<number> {
  return stage.visit(async (visit) => {
    const before = await settled(visit);
    await visit.bench.load();
    await visit.bench.pass(1, TURNS_TO_FILL);
    for (const turn of range(3, TURNS_TO_FILL + 1)) await visit.bench.answerMs(turn);
    return growth(before, await resident(visit, 'VmHWM'));
  });
}

export interface LongConversation {
  turns: number;
  turnMs: Record<'first' | 'last', Spread>;
  bytes: Record<'first' | 'last', number> | undefined;
  live?: Record<'first' | 'last', number>;
}

/**
 * Two browsers answer the same few turns alternately. One has heard only enough before them to
 * be at `EARLY_TURN`, and the other all of the conversation.
 */
export function longConversation(
  stage: Stage,
  turns: number,
  runs: number,
): Promise<LongConversation> {
  return stage.visit((first) =>
    stage.visit(async (last) => {
      const visits = { first, last };
      const before = CAN_MEASURE_MEMORY && {
        first: await settled(first),
        last: await settled(last),
      };
      // The turn that warms up is the one before.
      const next = { first: turns - 1, last: turns - 1 };
      await first.bench.load();
      await first.bench.pass(turns - EARLY_TURN + 1, EARLY_TURN - 2);
      await last.bench.load();
      await last.bench.pass(1, next.last - 1);
      const turnMs = await interleave(runs, ['first', 'last'], (name) =>
        visits[name].bench.answerMs(next[name]++),
      );
      if (!before) return { turns, turnMs, bytes: undefined };
      const bytes = {
        first: growth(before.first, await settled(first)),
        last: growth(before.last, await settled(last)),
      };
      const live = { first: await liveBytes(first), last: await liveBytes(last) };
      return { turns, turnMs, bytes, live };
    }),
  );
}
