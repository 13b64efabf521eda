/** Progress on standard error. */
import pLimit from 'p-limit';

/** A terminal's line is rewritten; a log gets a new one. */
const EVERY_MS = process.stderr.isTTY ? 250 : 20_000;

/** Gives a function that shows a line if it is time for one, or if it is the last. */
export function progressLine(): (line: string, isLast?: boolean) => void {
  let shown = performance.now();
  return (line, isLast = false) => {
    if (!isLast && performance.now() - shown < EVERY_MS) return;
    shown = performance.now();
    process.stderr.write(
      process.stderr.isTTY ? `\r\x1b[K${line}${isLast ? '\n' : ''}` : `${line}\n`,
    );
  };
}

/** After a failure no more are started, and those under way are let finish. */
export async function mapWithProgress<Example, Result>(
  label: string,
  examples: Example[],
  measure: (example: Example, index: number) => Promise<Result>,
  concurrency = 1,
): Promise<Result[]> {
  const results: Result[] = [];
  const started = performance.now();
  const show = progressLine();
  let finished = 0;

  const failures: unknown[] = [];
  await pLimit(concurrency).map(examples, async (example, index) => {
    if (failures.length > 0) return;
    try {
      results[index] = await measure(example, index);
      const seconds =
        ((performance.now() - started) / ++finished / 1000) * (examples.length - finished);
      show(`${label}: ${finished}/${examples.length}, ${Math.ceil(seconds)} s left`);
    } catch (error) {
      failures.push(error);
    }
  });
  show(`${label}: ${finished}/${examples.length}`, true);
  if (failures.length > 0) throw failures[0];
  return results;
}
