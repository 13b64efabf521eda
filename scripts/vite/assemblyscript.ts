/**
 * Compiles `import bytes from './entry.ts?assemblyscript'` to an inlined WebAssembly module. With
 * `?assemblyscript-relaxed` it may use relaxed SIMD. An entry may import only from its own folder.
 *
 * The module imports a shared memory as `env.memory`. The named export `signatures` has the names of
 * each exported function's parameters.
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
/** The minimal runtime is an allocator alone. With no `abort` the module imports no function. */
const FLAGS = ['-O3', '--noAssert', '--runtime', 'minimal', '--use', 'abort='];
const MEMORY = [
  '--importMemory',
  '--sharedMemory',
  '--initialMemory',
  '1',
  '--maximumMemory',
  '32768',
];
/** Every part of the build and every test run wants the same modules. An install empties this. */
const CACHE = 'node_modules/.cache/assemblyscript';

async function sourcesIn(folder: string): Promise<string> {
  const names = (await readdir(folder)).filter((name) => name.endsWith('.ts')).sort();
  return (await Promise.all(names.map((name) => readFile(join(folder, name), 'utf8')))).join('\n');
}

function signaturesIn(sources: string, entry: string): Record<string, string[]> {
  const functions = sources.replace(/\/\/.*/g, '').matchAll(/export function (\w+)\(([^)]*)\)/g);
  return Object.fromEntries(
    [...functions]
      .filter(([, name]) => entry.split(/\W/).some((word) => word === name))
      .map(([, name = '', list = '']) => [name, list.match(/\w+(?=:)/g) ?? []]),
  );
}

async function compile(entry: string, features: string, sources: string): Promise<Buffer> {
  const args = [COMPILER, entry, '--enable', features, ...FLAGS, ...MEMORY];
  const hash = createHash('sha256').update(args.join()).update(sources);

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
      const features = relaxed ? 'threads,simd,relaxed-simd' : 'threads,simd';
      const sources = await sourcesIn(dirname(entry));
      const base64 = (await compile(relative('.', entry), features, sources)).toString('base64');
      const signatures = signaturesIn(sources, await readFile(entry, 'utf8'));
      return [
        `export const signatures = ${JSON.stringify(signatures)};`,
        `export default Uint8Array.from(atob('${base64}'), (byte) => byte.charCodeAt(0));`,
      ].join('\n');
    },
  };
}
