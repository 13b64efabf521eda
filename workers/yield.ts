/** On WebAssembly every promise is already settled, so a stop would wait until the work was done. */
export function yieldToMessages(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
