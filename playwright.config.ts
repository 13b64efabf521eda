/** The built site, in a browser that has WebGPU and in one that has none. */
import { defineConfig } from '@playwright/test';
import { launchOptions } from './tests/launch';

export default defineConfig({
  testDir: 'tests/site',
  globalSetup: './tests/site/setup.ts',
  timeout: 420_000,
  expect: { timeout: 60_000 },
  workers: 2,
  forbidOnly: true,
  // A test that passes only at its second try is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: 'list',
  // A service worker would hide requests from the tests that hold them back.
  use: { serviceWorkers: 'block' },
  projects: [
    {
      name: 'fallback',
      testIgnore: 'webgpu.spec.ts',
      use: { launchOptions: launchOptions({ webgpu: false }) },
    },
    {
      name: 'webgpu',
      testMatch: 'webgpu.spec.ts',
      expect: { timeout: 200_000 },
      use: { launchOptions: launchOptions({ webgpu: true }) },
    },
  ],
});
