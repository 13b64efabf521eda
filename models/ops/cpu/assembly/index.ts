// The kernels in AssemblyScript. The build compiles them twice: with relaxed SIMD, and without.

export { attend } from './attend';
export { allocate, free } from './floats';
export { linear } from './linear';
export { normalise } from './normalise';
export { pack } from './products';
export { draw, logSumExp } from './tokens';
