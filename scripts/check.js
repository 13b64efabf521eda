/** `npm run check -- NAME`: runs one of the checks in `tests/long/`, which `npm test` leaves out. */
import { ensureBrowser } from './browser.js';
import { build, runTool } from './steps.js';

build();
process.env.CHROME_PATH = await ensureBrowser();
runTool('playwright/cli.js', 'test', '--config', 'tests/long', ...process.argv.slice(2));
