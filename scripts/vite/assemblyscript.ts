/**
 * Compiles `import bytes from './entry.ts?assemblyscript'` to an inlined WebAssembly module. With
 * `?assemblyscript-relaxed` it may use relaxed SIMD. An entry may import only from its own folder.
 */
import { execFile } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile, rename } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { promisify } from 'node:util';
import type { Plugin } from 'vite';

const IMPORT = /^(.*)\?assemblyscript(-relaxed)?$/;
/** Run as a program, since importing it would put its looser global types into the whole project. */
const COMPILER = 'node_modules/assemblyscript/bin/asc.js';
/** The minimal runtime is an allocator alone. With no `abort` the module imports nothing. */
const FLAGS = ['-O3', '--noAssert', '--runtime', 'minimal', '--use', 'abort='];
/** Every part of the build and every test run wants the same modules. An install empties this. */
const CACHE = 'node_modules/.cache/assemblyscript';

async function compile(entry: string, features: string): Promise<Buffer> {
  const args = [COMPILER, entry, '--enable', features, ...FLAGS];
  const hash = createHash('sha256').update(args.join());
  const sources = (await readdir(dirname(entry))).filter((name) => name.endsWith('.ts')).sort();
  for (const name of sources) hash.update(await readFile(join(dirname(entry), name)));

  const output = join(CACHE, `${hash.digest('hex')}.wasm`);
  if (!existsSync(output)) {
    const unfinished = join(CACHE, `${randomUUID()}.wasm`);
    await promisify(execFile)(process.execPath, [...args, '--outFile', unfinished]);
    await rename(unfinished, output);
  }
  return readFile(output);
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
