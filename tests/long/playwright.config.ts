import { defineConfig } from '@playwright/test';
import { launchOptions } from '../launch';

export default defineConfig({
  globalSetup: '../site/setup.ts',
  timeout: 1_800_000,
  expect: { timeout: 300_000 },
  workers: 1,
  reporter: 'list',
  outputDir: '../../test-results',
  use: { launchOptions: launchOptions({ webgpu: false }), serviceWorkers: 'block' },
});
