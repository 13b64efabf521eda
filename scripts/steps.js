/** The set-up steps behind the npm scripts. Plain JavaScript, so that they run before any install. */
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const SOURCES = [
  'api',
  'app',
  'cli',
  'common',
  'companion',
  'hosting',
  'models',
  'safety',
  'workers',
  'public',
  'scripts/vite',
  'docs/safety.md',
];
const SETTINGS = [
  'index.html',
  'safety.html',
  'embed.html',
  'widget.html',
  'vite.config.ts',
  'package.json',
  'package-lock.json',
];

/**
 * Runs a program, and ends this process if it fails.
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, args) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === 'win32' && program === 'npm';
  const { status, error } = spawnSync(program, args, { stdio: 'inherit', shell });
  if (error) console.error(`Can't run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * Runs a script from an installed package.
 * @param {string} script
 * @param {string[]} args
 */
export function runTool(script, ...args) {
  run(process.execPath, [join('node_modules', script), ...args]);
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function filesIn(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesIn(join(path, name)));
}

/**
 * Takes a step unless every stamp file says that it was taken with the same inputs.
 * @param {string[]} inputs
 * @param {string[]} stamps
 * @param {() => void} step
 */
function whenChanged(inputs, stamps, step) {
  const hash = createHash('sha256');
  for (const file of inputs.flatMap(filesIn)) hash.update(file).update(readFileSync(file));
  const digest = hash.digest('hex');
  if (stamps.every((stamp) => existsSync(stamp) && readFileSync(stamp, 'utf8') === digest)) return;
  step();
  for (const stamp of stamps) writeFileSync(stamp, digest);
}

/** With `isDone`, it only records that npm has just installed them. */
export function install(isDone = false) {
  whenChanged(['package-lock.json'], ['node_modules/.stamp'], () => {
    if (isDone) return;
    console.error('Installing the dependencies…');
    // The flags undo whatever the npm that started us was told.
    run('npm', ['ci', '--include=dev', '--ignore-scripts', '--dry-run=false', '--global=false']);
  });
}

export function compile() {
  whenChanged([...SOURCES, ...SETTINGS], ['dist/.stamp', 'build/.stamp'], () => {
    console.error('Building…');
    for (const part of [['--mode=pages'], [], ['--mode=widget'], ['--ssr'], ['--mode=browser']])
      runTool('vite/bin/vite.js', 'build', ...part, '--logLevel=warn');
  });
}

export function build() {
  install();
  compile();
}
