/** `npm run test:firefox`: the parity tests under a second WGSL compiler. Arguments go to Vitest. */
import { ensureFirefox } from './firefox.js';
import { install, runTool } from './steps.js';

install();
Object.assign(process.env, ensureFirefox());
console.log(`Testing with ${process.env.FIREFOX_PATH}`);
const config = 'tests/firefox/vitest.config.ts';
runTool('vitest/vitest.mjs', 'run', '--config', config, ...process.argv.slice(2));
