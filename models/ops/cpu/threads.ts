/** Helper threads for the CPU's kernels. `assembly/threads.ts` shares out the work. */
import { range } from '../../../common/arrays';
import type { Heap } from './heap';

/** What a helper is sent. It makes an instance over the memory, and calls `serve(pool, index)`. */
export interface HelperSetup {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  pool: number;
  index: number;
}

/** How a platform starts threads. The thread that opens the ops must be one that may block. */
export interface Threads {
  /** With the caller's own. */
  count: number;
  /** Gives the function that ends the helper. It need not report a failure. */
  startHelper(setup: HelperSetup): () => void;
  /** How long a helper may hold its share of a kernel before it is taken to be lost. */
  limitMs?: number;
}

const LIMIT_MS = 5000;
/** More gain little, since a step is bound by memory. */
const MOST_THREADS = 8;

/** On a larger processor two cores are left to the page and to other programs. */
export function threadsFor(cores: number): number {
  return Math.min(MOST_THREADS, Math.max(Math.min(cores, 4), cores - 2));
}

export class ThreadPool {
  private readonly stops: (() => void)[] = [];

  constructor(
    private readonly heap: Heap,
    private readonly threads: Threads,
  ) {}

  /** No kernel waits for the helpers: each joins in when it is ready. */
  start(): void {
    const { count, limitMs = LIMIT_MS } = this.threads;
    const { module, memory } = this.heap.assembly;
    const pool = this.heap.run('openPool', { threadCount: count, limitMs });
    try {
      for (const index of range(count - 1, 1)) {
        this.stops.push(this.threads.startHelper({ module, memory, pool, index }));
      }
    } catch {
      // A policy may forbid workers. The caller's thread does whatever no helper takes.
    }
  }

  close(): void {
    for (const stop of this.stops) stop();
  }
}
