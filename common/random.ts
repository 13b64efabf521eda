/** Seeded random numbers, so that a seed gives the same reply on every backend. */

/** Uniform numbers in [0, 1): a counter stepped by the golden ratio, then MurmurHash3's mixer. */
export function seededRandom(seed: number): () => number {
  let counter = seed | 0;
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    // 24 bits, so that the number is exact in f32 and never rounds up to 1.
    return ((bits ^ (bits >>> 16)) >>> 8) / 2 ** 24;
  };
}

export const randomSeed = (): number => Math.floor(Math.random() * 2 ** 31);
