/** How fast one thread of WebAssembly can read memory, and multiply integers. */
import { range } from '../../common/arrays';
import plain from '../assembly/probe.ts?assemblyscript';
import relaxed from '../assembly/probe.ts?assemblyscript-relaxed';
import { answer } from '../calls';

interface Probe {
  claim(bytes: number): number;
  read(start: number, bytes: number): number;
  multiply(start: number, rounds: number): number;
  PRODUCTS_A_ROUND: { value: number };
}

export interface Rates {
  bytesPerMs: number;
  productsPerMs: number;
  relaxedSimd: boolean;
}

const ROUNDS = 2_000_000;
const REPEATS = 12;

/** A limit is the best that was seen. */
function leastMs(task: () => void): number {
  const times = range(REPEATS).map(() => {
    const start = performance.now();
    for (let i = 0; i < 4; i++) task(); // one is too short for the browser's coarse clock
    return (performance.now() - start) / 4;
  });
  return Math.min(...times);
}

const api = {
  /** Reads as many bytes as a step does, so that the processor's caches help both alike. */
  async rates(bytes: number): Promise<Rates> {
    const relaxedSimd = WebAssembly.validate(relaxed);
    const env = { memory: new WebAssembly.Memory({ initial: 1, maximum: 32_768, shared: true }) };
    const { instance } = await WebAssembly.instantiate(relaxedSimd ? relaxed : plain, { env });
    const probe = instance.exports as unknown as Probe;
    const start = probe.claim(bytes);
    const products = ROUNDS * probe.PRODUCTS_A_ROUND.value;
    return {
      bytesPerMs: bytes / leastMs(() => probe.read(start, bytes)),
      productsPerMs: products / leastMs(() => probe.multiply(start, ROUNDS)),
      relaxedSimd,
    };
  },
};

export type Prober = typeof api;
answer(api);
