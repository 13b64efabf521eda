/** `vite build` writes the site to `dist/`, and `vite build --ssr` the command to `build/`. */
import yaml from '@rollup/plugin-yaml';
import react from '@vitejs/plugin-react';
import { defineConfig, type PluginOption, type UserConfig } from 'vite';
import { assemblyScript } from './scripts/vite/assemblyscript.ts';
import { offline } from './scripts/vite/offline.ts';
import { contentSecurityPolicy } from './scripts/vite/policy.ts';
import { safetyPage } from './scripts/vite/safety-page.ts';

const plugins = (): PluginOption[] => [assemblyScript(), yaml()];

/** Compiling the kernels is most of the build, as it should be. */
const checks = { bundlerTimings: false };

/** What the engine needs wherever it is built. */
export const engine = {
  // The source imports the whole of TensorFlow.js, and needs only its core.
  resolve: { alias: [{ find: /^@tensorflow\/tfjs$/, replacement: '@tensorflow/tfjs-core' }] },
  plugins: plugins(),
} satisfies UserConfig;

const site: UserConfig = {
  ...engine,
  base: './',
  plugins: [...engine.plugins, react(), safetyPage(), contentSecurityPolicy(), offline()],
  worker: { format: 'es', plugins, rolldownOptions: { checks } },
  build: { target: 'es2022', rolldownOptions: { input: ['index.html', 'safety.html'], checks } },
};

const command: UserConfig = {
  ...engine,
  publicDir: false,
  build: {
    target: 'node20',
    outDir: 'build',
    rolldownOptions: {
      checks,
      input: { attune: 'cli/main.ts' },
      output: { banner: '#!/usr/bin/env node' },
    },
  },
};

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? command : site));
