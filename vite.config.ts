/**
 * `vite build --mode pages` begins `dist/` with the plain pages, `vite build` adds the app, and
 * `--mode widget` adds `widget.js`. `--ssr` writes the command and the API for Node to `build/`, and
 * `--mode browser` adds the API for browsers.
 */
import yaml from '@rollup/plugin-yaml';
import react from '@vitejs/plugin-react';
import { defineConfig, type PluginOption, type UserConfig } from 'vite';
import { assemblyScript } from './scripts/vite/assemblyscript.ts';
import { licences } from './scripts/vite/licences.ts';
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

/** Built apart from the app, so that what they share with it does not split its first screen's code. */
const pages: UserConfig = {
  base: './',
  plugins: [yaml(), safetyPage(), contentSecurityPolicy()],
  build: {
    target: 'es2022',
    copyPublicDir: false,
    modulePreload: { polyfill: false },
    rolldownOptions: { input: ['safety.html', 'widget.html'], checks },
  },
};

const site: UserConfig = {
  ...engine,
  base: './',
  plugins: [
    ...engine.plugins,
    react(),
    safetyPage(),
    contentSecurityPolicy(),
    offline(),
    licences({ writes: true }),
  ],
  worker: {
    format: 'es',
    plugins: () => [...plugins(), licences({ writes: false })],
    rolldownOptions: { checks },
  },
  build: {
    target: 'es2022',
    emptyOutDir: false,
    modulePreload: {
      polyfill: false,
      // Lists of what each lazy part imports would weigh on the first screen.
      resolveDependencies: (_, paths, { hostType }) => (hostType === 'html' ? paths : []),
    },
    rolldownOptions: {
      input: ['index.html', 'embed.html'],
      checks,
    },
  },
};

const widget: UserConfig = {
  publicDir: false,
  plugins: [yaml()],
  build: {
    target: 'es2022',
    emptyOutDir: false,
    lib: {
      entry: 'app/widget/element.ts',
      formats: ['iife'],
      name: 'attune',
      fileName: () => 'widget.js',
    },
  },
};

const node: UserConfig = {
  ...engine,
  publicDir: false,
  build: {
    target: 'node20',
    outDir: 'build',
    rolldownOptions: {
      checks,
      input: { attune: 'cli/main.ts', node: 'api/node.ts' },
      output: { banner: ({ name }) => (name === 'attune' ? '#!/usr/bin/env node' : '') },
    },
  },
};

const browser: UserConfig = {
  ...engine,
  publicDir: false,
  build: {
    target: 'es2022',
    outDir: 'build',
    emptyOutDir: false,
    lib: { entry: 'api/browser.ts', formats: ['es'], fileName: 'browser' },
    rolldownOptions: { checks },
  },
};

export default defineConfig(({ isSsrBuild, mode }) =>
  isSsrBuild ? node : ({ pages, widget, browser }[mode] ?? site),
);
