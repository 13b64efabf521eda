/** Runs Vitest's browser tests in a stock Firefox. Playwright drives only its own build of it. */
import { playwright } from '@vitest/browser-playwright';
import { launch } from 'puppeteer-core';

const WEBGPU = {
  'dom.webgpu.enabled': true,
  'dom.webgpu.workers.enabled': true,
  'gfx.webgpu.ignore-blocklist': true,
};

export const firefox = () => ({
  name: 'puppeteer',
  options: {},
  // Vitest's own server for the tests' pages, which every provider shares.
  serverFactory: playwright().serverFactory,
  providerFactory() {
    let launched;
    return {
      name: 'puppeteer',
      supportsParallelism: false,
      getCommandsContext: () => ({}),
      async openPage(_, url) {
        const browser = await (launched ??= launch({
          browser: 'firefox',
          executablePath: process.env.FIREFOX_PATH,
          extraPrefsFirefox: WEBGPU,
          timeout: 120_000,
        }));
        await (await browser.newPage()).goto(url, { timeout: 0 });
      },
      close: async () => (await launched)?.close(),
    };
  },
});
