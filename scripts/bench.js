/** `npm run bench`: installs and builds, then measures speed in a real browser. See docs/speed.md. */
import { spawnSync } from 'node:child_process';
import { ensureBrowser } from './browser.js';
import { build, runTool } from './steps.js';

const SET_UP = '--set-up';
const PROGRAM = 'node_modules/.cache/attune-bench/node/main.mjs';

if (process.argv.includes(SET_UP)) {
  build();
  for (const part of [[], ['--ssr']])
    runTool('vite/bin/vite.js', 'build', '-c', 'bench/vite.config.ts', ...part, '--logLevel=warn');
  await ensureBrowser();
} else {
  // In a process of its own, so that what the installers print goes to standard error.
  const { status } = spawnSync(process.execPath, ['scripts/bench.js', SET_UP], {
    stdio: [0, 2, 2],
  });
  if (status !== 0) process.exit(status ?? 1);
  process.env.CHROME_PATH = await ensureBrowser();
  await import(`../${PROGRAM}`);
}
