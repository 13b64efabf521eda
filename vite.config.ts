/** `vite build` writes the site to `dist/`, and `vite build --ssr` the command to `build/`. */
import react from '@vitejs/plugin-react';
import { defineConfig, type UserConfig } from 'vite';

/** The source imports the whole of TensorFlow.js, and needs only its core. */
export const resolve = {
  alias: [{ find: /^@tensorflow\/tfjs$/, replacement: '@tensorflow/tfjs-core' }],
} satisfies UserConfig['resolve'];

const site: UserConfig = {
  resolve,
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  build: { target: 'es2022' },
};

const command: UserConfig = {
  resolve,
  publicDir: false,
  build: {
    target: 'node20',
    outDir: 'build',
    rolldownOptions: { input: { attune: 'cli/main.ts' }, output: { banner: '#!/usr/bin/env node' } },
  },
};

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? command : site));
