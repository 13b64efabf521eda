/** Finds a Chrome or Chromium for the tests, and installs one if there is none. */
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { run, runTool } from './steps.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ...[process.env.PROGRAMFILES, process.env['PROGRAMFILES(X86)'], process.env.LOCALAPPDATA].flatMap(
    (folder) => (folder ? [join(folder, 'Google/Chrome/Application/chrome.exe')] : []),
  ),
];

/** @returns {Promise<string | undefined>} */
async function find() {
  const { chromium } = await import('playwright');
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, ...USUAL_PLACES, chromium.executablePath()].find(existsSync);
}

function installOne() {
  const isDebian =
    existsSync('/etc/os-release') && /^ID="?debian/m.test(readFileSync('/etc/os-release', 'utf8'));
  if (isDebian && process.getuid?.() === 0) {
    console.log("Found no Chrome or Chromium. Installing Debian's chromium package…");
    process.env.DEBIAN_FRONTEND = 'noninteractive';
    run('apt-get', ['update', '-qq']);
    run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium']);
  } else {
    console.log("Found no Chrome or Chromium. Installing Playwright's Chromium…");
    runTool('playwright/cli.js', 'install', 'chromium');
  }
}

/** @returns {Promise<string>} the browser's path, which `CHROME_PATH` overrides */
export async function ensureBrowser() {
  if (process.env.CHROME_PATH) return process.env.CHROME_PATH;
  if (!(await find())) installOne();
  const path = await find();
  if (!path) throw new Error('No browser was installed. Set CHROME_PATH to a Chrome or Chromium.');
  return path;
}
