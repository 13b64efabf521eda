// Shares a loop among the threads that have this memory. The caller's thread takes chunks too, and
// no chunk belongs to a thread until it asks for one, so a helper that is slow to start or has gone
// holds up nothing.
//
// A helper allocates nothing, and keeps off `memory.copy` and `memory.fill`, whose bounds can lag
// behind when another thread has grown the memory.

import { allocate } from './floats';

/** Does the items from `first` up to `end`. `job` is the address of its arguments. */
export type Work = (job: usize, first: i32, end: i32) => void;

/** It is on the heap, because a helper that starts writes the module's static data afresh. */
@unmanaged
class Pool {
  unclaimed: i32;
  unfinished: i32;
  /** Counts the loops. Sleeping helpers wait for it to change. */
  loops: i32;
  sleepers: i32;
  isCallerAsleep: i32;
  work: u32;
  job: usize;
  items: i32;
  chunks: i32;
}

/** About a tenth of a millisecond, which spans the gap between two kernels. Waking takes as long. */
const SPINS = 200_000;
const CHUNKS_A_THREAD = 8;
/** A loop with fewer multiplications than this is done before it could be shared. */
const LEAST_SHARED: f32 = 100_000;
const WAIT_MS = 100;

// Each thread has its own globals.
let pool: usize = 0;
let mostWaits = 0;
export let threads = 1;
/** 0 for the caller's thread. */
export let thread = 0;

function field(offset: usize): usize {
  return pool + offset;
}

/** Gives the address that `serve` takes. A helper may hold a chunk for `limitMs`. */
export function openPool(threadCount: i32, limitMs: i32): usize {
  pool = allocate(offsetof<Pool>());
  memory.fill(pool, 0, offsetof<Pool>());
  threads = threadCount;
  mostWaits = limitMs / WAIT_MS;
  return pool;
}

/** Does one chunk, if any is left. The loop can't end before it, so the arguments are that loop's. */
function takeChunk(): bool {
  const unclaimed = field(offsetof<Pool>('unclaimed'));
  if (atomic.load<i32>(unclaimed) <= 0) return false;
  const left = atomic.sub<i32>(unclaimed, 1);
  if (left <= 0) return false;

  const loop = changetype<Pool>(pool);
  const chunk = loop.chunks - left;
  const first = (chunk * loop.items) / loop.chunks;
  call_indirect<void>(loop.work, loop.job, first, ((chunk + 1) * loop.items) / loop.chunks);

  const unfinished = field(offsetof<Pool>('unfinished'));
  const isLast = atomic.sub<i32>(unfinished, 1) == 1;
  if (isLast && atomic.load<i32>(field(offsetof<Pool>('isCallerAsleep')))) {
    atomic.notify(unfinished, 1);
  }
  return true;
}

/** Traps if a helper died or hung with a chunk. It may yet write to the memory, which is then unfit. */
function awaitHelpers(): void {
  const unfinished = field(offsetof<Pool>('unfinished'));
  for (let spin = 0; spin < SPINS; spin++) if (atomic.load<i32>(unfinished) == 0) return;

  const isAsleep = field(offsetof<Pool>('isCallerAsleep'));
  atomic.store<i32>(isAsleep, 1);
  // Waits are counted, and no clock is read, so that a device that was suspended has not timed out.
  for (let waits = 0; ; waits++) {
    const left = atomic.load<i32>(unfinished);
    if (left <= 0) break;
    if (waits > mostWaits) unreachable();
    atomic.wait<i32>(unfinished, left, WAIT_MS * 1_000_000);
  }
  atomic.store<i32>(isAsleep, 0);
}

/** Runs `work` over all of the items. `cost` is about how many multiplications each takes. */
export function parallel(work: Work, job: usize, items: i32, cost: i32): void {
  if (threads == 1 || items == 1 || (items as f32) * (cost as f32) < LEAST_SHARED) {
    work(job, 0, items);
    return;
  }
  const loop = changetype<Pool>(pool);
  loop.work = work.index;
  loop.job = job;
  loop.items = items;
  loop.chunks = min(items, CHUNKS_A_THREAD * threads);
  atomic.store<i32>(field(offsetof<Pool>('unfinished')), loop.chunks);
  atomic.store<i32>(field(offsetof<Pool>('unclaimed')), loop.chunks);
  const loops = field(offsetof<Pool>('loops'));
  atomic.add<i32>(loops, 1);
  if (atomic.load<i32>(field(offsetof<Pool>('sleepers'))) > 0) atomic.notify(loops, threads);

  while (takeChunk());
  awaitHelpers();
}

/** A helper's whole life. */
export function serve(poolAddress: usize, index: i32): void {
  pool = poolAddress;
  thread = index;
  const loops = field(offsetof<Pool>('loops'));
  const sleepers = field(offsetof<Pool>('sleepers'));
  while (true) {
    const seen = atomic.load<i32>(loops);
    while (takeChunk());
    let spin = 0;
    while (spin < SPINS && atomic.load<i32>(loops) == seen) spin++;
    if (spin < SPINS) continue;
    atomic.add<i32>(sleepers, 1);
    atomic.wait<i32>(loops, seen, -1);
    atomic.sub<i32>(sleepers, 1);
  }
}
