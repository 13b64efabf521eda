/** Helper threads in a browser. They share memory, which only an isolated page allows. */
import { threadsFor, type Threads } from '../../models/ops/cpu/threads';

/** Call it in a worker: the page's own thread may not wait for another. */
export function browserThreads(): Threads | undefined {
  const count = threadsFor(navigator.hardwareConcurrency);
  if (!self.crossOriginIsolated || !(count > 1)) return undefined;
  return {
    count,
    startHelper(setup) {
      const helper = new Worker(new URL('./helper-thread.ts', import.meta.url), { type: 'module' });
      // Unhandled, it would reach the page as a crash of the whole worker.
      helper.onerror = (event) => {
        event.preventDefault();
      };
      helper.postMessage(setup);
      return () => {
        helper.terminate();
      };
    },
  };
}
