/**
 * Compiles `import bytes from './entry.ts?assemblyscript'` to an inlined WebAssembly module. With
 * `?assemblyscript-relaxed` it may use relaxed SIMD.
 */
import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import type { Plugin } from 'vite';

const IMPORT = /^(.*)\?assemblyscript(-relaxed)?$/;
/** Run as a program, since importing it would put its looser global types into the whole project. */
const COMPILER = 'node_modules/assemblyscript/bin/asc.js';
/** The minimal runtime is an allocator alone. With no `abort` the module imports nothing. */
const FLAGS = ['-O3', '--noAssert', '--runtime', 'minimal', '--use', 'abort='];

async function compile(entry: string, features: string): Promise<Buffer> {
  const folder = await mkdtemp(join(tmpdir(), 'attune-'));
  const output = join(folder, 'module.wasm');
  try {
    const flags = ['--outFile', output, '--enable', features, ...FLAGS];
    await promisify(execFile)(process.execPath, [COMPILER, entry, ...flags]);
    return await readFile(output);
  } finally {
    await rm(folder, { recursive: true });
  }
}

export function assemblyScript(): Plugin {
  return {
    name: 'assemblyscript',
    enforce: 'pre',
    async load(id) {
      const [, entry, relaxed] = IMPORT.exec(id) ?? [];
      if (!entry) return undefined;
      const features = relaxed ? 'simd,relaxed-simd' : 'simd';
      const base64 = (await compile(relative('.', entry), features)).toString('base64');
      return `export default Uint8Array.from(atob('${base64}'), (byte) => byte.charCodeAt(0));`;
    },
  };
}
