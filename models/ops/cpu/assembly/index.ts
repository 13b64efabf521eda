// The kernels in AssemblyScript. The build compiles them twice: with relaxed SIMD, and without.
// The host passes arguments by the names that they have here.

export { attend } from './attend';
export { allocate, free } from './floats';
export { toHalves } from './halves';
export { linear } from './linear';
export { linear4 } from './linear4';
export { normalise } from './normalise';
export { pack } from './products';
export { attendRotary } from './rotary';
export { append, place } from './rotary-cache';
export { openPool, serve } from './threads';
export { draw, logSumExp } from './tokens';

// The 4-bit product's variants. The first that a build has is the default.
export {
  relaxed16 as linear4_relaxed_16,
  relaxed32 as linear4_relaxed_32,
} from './linear4-relaxed';
export { simd as linear4_simd } from './linear4-simd';
