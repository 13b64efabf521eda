/** Finds a Firefox and a Vulkan driver that needs no GPU. As root on Debian, it installs them. */
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { CAN_INSTALL_PACKAGES, installPackages, onPath } from './system.js';

const DRIVERS = '/usr/share/vulkan/icd.d';
const ON_A_MAC = '/Applications/Firefox.app/Contents/MacOS/firefox';

const findFirefox = () =>
  process.env.FIREFOX_PATH ?? [...onPath(['firefox-esr', 'firefox']), ON_A_MAC].find(existsSync);

/** Mesa's lavapipe, unless another driver has been chosen. */
function findDriver() {
  const names = existsSync(DRIVERS) ? readdirSync(DRIVERS) : [];
  const lavapipe = names.filter((name) => name.startsWith('lvp_icd'));
  return process.env.VK_ICD_FILENAMES ?? lavapipe.map((name) => join(DRIVERS, name)).join(':');
}

/** @returns {Record<string, string>} the environment to start the tests with */
export function ensureFirefox() {
  const missing = [
    ...(findFirefox() ? [] : ['firefox-esr']),
    ...(findDriver() ? [] : ['mesa-vulkan-drivers']),
  ];
  if (missing.length > 0 && CAN_INSTALL_PACKAGES) installPackages(missing);
  const [path, driver] = [findFirefox(), findDriver()];
  if (!path) throw new Error('Found no Firefox. Install it, or set FIREFOX_PATH.');
  return { FIREFOX_PATH: path, ...(driver && { VK_ICD_FILENAMES: driver }) };
}
