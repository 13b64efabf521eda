/** Often enough that a stop feels instant. A timer on every step would cost a tenth of the time. */
const EVERY_MS = 50;
let last = 0;

/** On WebAssembly every promise is already settled, so a stop would wait until the work was done. */
export async function yieldToMessages(): Promise<void> {
  if (performance.now() - last < EVERY_MS) return;
  await new Promise((resolve) => setTimeout(resolve));
  last = performance.now();
}
