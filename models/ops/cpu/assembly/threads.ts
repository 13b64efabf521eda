// Shares a loop among the threads that have this memory, the caller's too. Each begins with its own
// share of the chunks, so that it reads memory straight through. But no chunk belongs to a thread
// until it asks for it, so a helper that is slow to start or has gone holds up nothing.
//
// A helper allocates nothing, and keeps off `memory.copy` and `memory.fill`, whose bounds can lag
// behind when another thread has grown the memory.

import { allocate } from './floats';

/** Does the items from `first` up to `end`. `job` is the address of its arguments. */
export type Work = (job: usize, first: i32, end: i32) => void;

/** It is on the heap, because a helper that starts writes the module's static data afresh. */
@unmanaged
class Pool {
  threads: i32;
  unfinished: i32;
  /** Counts the loops. Sleeping helpers wait for it to change. */
  loops: i32;
  sleepers: i32;
  isCallerAsleep: i32;
  work: u32;
  job: usize;
  items: i32;
}

/** About a tenth of a millisecond, which spans the gap between two kernels. Waking takes as long. */
const SPINS = 200_000;
const CHUNKS_A_THREAD = 4;
/** A loop with fewer multiplications than this is done before it could be shared. */
const LEAST_SHARED: f32 = 100_000;
const WAIT_MS = 100;
/** Each share's count has a cache line to itself, after the pool's. */
const LINE = 128;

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
  pool = allocate(LINE * (threadCount + 1));
  memory.fill(pool, 0, LINE * (threadCount + 1));
  threads = changetype<Pool>(pool).threads = threadCount;
  mostWaits = limitMs / WAIT_MS;
  return pool;
}

/** The address of the count of a share's chunks that no thread has taken. */
function unclaimedIn(share: i32): usize {
  return pool + LINE * (share + 1);
}

/** Gives how many chunks it did. The loop can't end before they are counted, so the arguments are that loop's. */
function takeShare(share: i32): i32 {
  const unclaimed = unclaimedIn(share);
  const loop = changetype<Pool>(pool);
  let done = 0;
  for (; atomic.load<i32>(unclaimed) > 0; done++) {
    const left = atomic.sub<i32>(unclaimed, 1);
    if (left <= 0) break;
    const chunk = (share + 1) * CHUNKS_A_THREAD - left;
    const chunks = threads * CHUNKS_A_THREAD;
    const first = (chunk * loop.items) / chunks;
    const end = ((chunk + 1) * loop.items) / chunks;
    if (first < end) call_indirect<void>(loop.work, loop.job, first, end);
  }
  return done;
}

/** Does this thread's own share, and then whatever is left of the others. */
function takeChunks(): void {
  let done = 0;
  for (let i = 0; i < threads; i++) done += takeShare((thread + i) % threads);
  if (done == 0) return;

  const unfinished = field(offsetof<Pool>('unfinished'));
  const isLast = atomic.sub<i32>(unfinished, done) == done;
  if (isLast && atomic.load<i32>(field(offsetof<Pool>('isCallerAsleep')))) {
    atomic.notify(unfinished, 1);
  }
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
  atomic.store<i32>(field(offsetof<Pool>('unfinished')), CHUNKS_A_THREAD * threads);
  for (let share = 0; share < threads; share++)
    atomic.store<i32>(unclaimedIn(share), CHUNKS_A_THREAD);
  const loops = field(offsetof<Pool>('loops'));
  atomic.add<i32>(loops, 1);
  if (atomic.load<i32>(field(offsetof<Pool>('sleepers'))) > 0) atomic.notify(loops, threads);

  takeChunks();
  awaitHelpers();
}

/** A helper's whole life. */
export function serve(poolAddress: usize, index: i32): void {
  pool = poolAddress;
  threads = changetype<Pool>(pool).threads;
  thread = index;
  const loops = field(offsetof<Pool>('loops'));
  const sleepers = field(offsetof<Pool>('sleepers'));
  while (true) {
    const seen = atomic.load<i32>(loops);
    takeChunks();
    let spin = 0;
    while (spin < SPINS && atomic.load<i32>(loops) == seen) spin++;
    if (spin < SPINS) continue;
    atomic.add<i32>(sleepers, 1);
    atomic.wait<i32>(loops, seen, -1);
    atomic.sub<i32>(sleepers, 1);
  }
}
