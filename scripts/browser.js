/** Finds a Chrome or Chromium for the tests, and installs one if there is none. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { runTool } from './steps.js';
import { CAN_INSTALL_PACKAGES, installPackages, onPath } from './system.js';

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
  return [...onPath(NAMES), ...USUAL_PLACES, chromium.executablePath()].find(existsSync);
}

function installOne() {
  if (CAN_INSTALL_PACKAGES) {
    installPackages(['chromium']);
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
