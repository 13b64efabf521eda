/** Compiles `import bytes from './entry.ts?assemblyscript'` to an inlined WebAssembly module. */
import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import type { Plugin } from 'vite';

const SUFFIX = '?assemblyscript';
/** Run as a program, since importing it would put its looser global types into the whole project. */
const COMPILER = 'node_modules/assemblyscript/bin/asc.js';
/** The minimal runtime is an allocator alone. With no `abort` the module imports nothing. */
const FLAGS = ['-O3', '--noAssert', '--enable', 'simd', '--runtime', 'minimal', '--use', 'abort='];

async function compile(entry: string): Promise<Buffer> {
  const folder = await mkdtemp(join(tmpdir(), 'attune-'));
  const output = join(folder, 'module.wasm');
  try {
    await promisify(execFile)(process.execPath, [COMPILER, entry, '--outFile', output, ...FLAGS]);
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
      if (!id.endsWith(SUFFIX)) return undefined;
      const base64 = (await compile(relative('.', id.slice(0, -SUFFIX.length)))).toString('base64');
      return `export default Uint8Array.from(atob('${base64}'), (byte) => byte.charCodeAt(0));`;
    },
  };
}
