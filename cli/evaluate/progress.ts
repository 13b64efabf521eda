/** Maps over examples in order, with progress on standard error. */
import { range } from '../../models/arrays';

/** A terminal's line is rewritten; a log gets a new one. */
const EVERY_MS = process.stderr.isTTY ? 250 : 20_000;

/** After a failure no more are started, and those under way are let finish. */
export async function mapWithProgress<Example, Result>(
  label: string,
  examples: Example[],
  measure: (example: Example, index: number) => Promise<Result>,
  concurrency = 1,
): Promise<Result[]> {
  const results: Result[] = [];
  const started = performance.now();
  let [shown, finished] = [started, 0];
  const show = (note: string, done: boolean): void => {
    const line = `${label}: ${finished}/${examples.length}${note}`;
    process.stderr.write(process.stderr.isTTY ? `\r\x1b[K${line}${done ? '\n' : ''}` : `${line}\n`);
  };

  const waiting = examples.entries();
  const failures: unknown[] = [];
  async function work(): Promise<void> {
    for (const [index, example] of waiting) {
      if (failures.length > 0) return;
      results[index] = await measure(example, index);
      const now = performance.now();
      const seconds = ((now - started) / ++finished / 1000) * (examples.length - finished);
      if (now - shown < EVERY_MS) continue;
      shown = now;
      show(`, ${Math.ceil(seconds)} s left`, false);
    }
  }
  await Promise.all(
    range(concurrency).map(() => work().catch((error: unknown) => failures.push(error))),
  );
  show('', true);
  if (failures.length > 0) throw failures[0];
  return results;
}
