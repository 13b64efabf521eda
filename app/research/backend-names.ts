/** The backends as a person sees them named. */
import type { BackendName } from '../../workers/wire';

export const BACKEND_NAMES: Record<BackendName, string> = { webgpu: 'WebGPU', wasm: 'WebAssembly' };
