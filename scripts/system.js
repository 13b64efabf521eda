/** Finding the machine's programs, and installing Debian's. */
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { run } from './steps.js';

export const CAN_INSTALL_PACKAGES =
  process.getuid?.() === 0 &&
  existsSync('/etc/os-release') &&
  /^ID="?debian/m.test(readFileSync('/etc/os-release', 'utf8'));

/** @param {string[]} packages */
export function installPackages(packages) {
  console.log(`Installing Debian's ${packages.join(' and ')}…`);
  process.env.DEBIAN_FRONTEND = 'noninteractive';
  run('apt-get', ['update', '-qq']);
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...packages]);
}

/**
 * @param {string[]} names
 * @returns {string[]} every place on the `PATH` where one of them could be
 */
export function onPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name)));
}
