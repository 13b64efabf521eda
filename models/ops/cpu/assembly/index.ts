// The kernels that need SIMD, in AssemblyScript. The build compiles them to one WebAssembly module.

export { attend } from './attend';
export { linear } from './linear';

export function allocate(bytes: usize): usize {
  return heap.alloc(bytes);
}

export function free(address: usize): void {
  heap.free(address);
}
