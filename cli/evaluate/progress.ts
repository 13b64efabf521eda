/** Maps over examples in order, with progress on standard error. */

/** A terminal's line is rewritten; a log gets a new one. */
const EVERY_MS = process.stderr.isTTY ? 250 : 20_000;

export async function mapWithProgress<Example, Result>(
  label: string,
  examples: Example[],
  measure: (example: Example, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const started = performance.now();
  let shown = started;
  const show = (note: string, done: boolean): void => {
    const line = `${label}: ${results.length}/${examples.length}${note}`;
    process.stderr.write(process.stderr.isTTY ? `\r\x1b[K${line}${done ? '\n' : ''}` : `${line}\n`);
  };

  for (const [index, example] of examples.entries()) {
    results.push(await measure(example, index));
    const now = performance.now();
    if (now - shown < EVERY_MS) continue;
    shown = now;
    const seconds = ((now - started) / results.length / 1000) * (examples.length - results.length);
    show(`, ${Math.ceil(seconds)} s left`, false);
  }
  show('', true);
  return results;
}
