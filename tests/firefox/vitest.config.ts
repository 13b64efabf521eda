/** The kernels' and the models' parity tests, under Firefox's WGSL compiler. */
import { defineConfig } from 'vitest/config';
import { engine } from '../../vite.config.ts';
import { firefox } from './provider.ts';

const FILES = ['tests/browser/{kernels*,parity-cpu}.test.ts', 'tests/engine/*.test.ts'];

export default defineConfig({
  ...engine,
  optimizeDeps: { entries: FILES },
  test: {
    name: 'firefox',
    include: FILES,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    fileParallelism: false,
    browser: {
      enabled: true,
      headless: true,
      screenshotFailures: false,
      connectTimeout: 180_000,
      provider: firefox(),
      instances: [{ browser: 'firefox' }],
    },
  },
});
