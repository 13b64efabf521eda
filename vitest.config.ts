/** `tests/engine` runs under Node on WebAssembly, and again in a real browser on WebGPU. */
import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { launchOptions } from './tests/launch.ts';
import { engine } from './vite.config.ts';

export default defineConfig({
  ...engine,
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'node', include: ['tests/{engine,node}/*.test.ts'] } },
      {
        extends: true,
        optimizeDeps: { entries: ['tests/{engine,browser}/*.test.ts', 'workers/worker.ts'] },
        test: {
          name: 'webgpu',
          include: ['tests/{engine,browser}/*.test.ts'],
          fileParallelism: false,
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            provider: playwright({ launchOptions: launchOptions({ webgpu: true }) }),
            instances: [{ browser: 'chromium' }],
          },
        },
      },
    ],
  },
});
