/** Compiles `import bytes from './entry.ts?assemblyscript'` to an inlined WebAssembly module. */
import { relative } from 'node:path';
import type { Plugin } from 'vite';

const SUFFIX = '?assemblyscript';
/** The minimal runtime is an allocator alone. With no `abort` the module imports nothing. */
const FLAGS = ['-O3', '--noAssert', '--enable', 'simd', '--runtime', 'minimal', '--use', 'abort='];

export function assemblyScript(): Plugin {
  return {
    name: 'assemblyscript',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith(SUFFIX)) return undefined;
      const { main } = await import('assemblyscript/asc');
      const entry = relative('.', id.slice(0, -SUFFIX.length));
      let base64 = '';
      const { error, stderr } = await main([entry, '--outFile', 'module.wasm', ...FLAGS], {
        writeFile(_name, contents) {
          base64 = Buffer.from(contents).toString('base64');
        },
      });
      if (error) throw new Error(`${error.message}\n${stderr.toString()}`);
      return `export default Uint8Array.from(atob('${base64}'), (byte) => byte.charCodeAt(0));`;
    },
  };
}
