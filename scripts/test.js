/** `npm test`: sets everything up, then runs the engine's tests and those of the built site. */
import { ensureBrowser } from './browser.js';
import { build, runTool } from './steps.js';

build();
process.env.CHROME_PATH = await ensureBrowser();
console.log(`Testing with ${process.env.CHROME_PATH}`);
runTool('vitest/vitest.mjs', 'run');
runTool('playwright/cli.js', 'test');
