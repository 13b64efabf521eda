/** `vite build` writes the benchmark's page and workers, and `--ssr` the program that drives them. */
import { defineConfig } from 'vite';
import { engine } from '../vite.config.ts';

const checks = { bundlerTimings: false };

export default defineConfig(({ isSsrBuild }) => ({
  ...engine,
  root: 'bench',
  base: './',
  publicDir: false,
  worker: { format: 'es', plugins: () => engine.plugins, rolldownOptions: { checks } },
  build: {
    target: 'es2022',
    outDir: `../node_modules/.cache/attune-bench/${isSsrBuild ? 'node' : 'page'}`,
    emptyOutDir: true,
    chunkSizeWarningLimit: Infinity,
    rolldownOptions: {
      checks,
      ...(isSsrBuild && { input: 'bench/main.ts', output: { entryFileNames: 'main.mjs' } }),
    },
  },
}));
