import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';

/** The rules miss this, so only a reader can catch it. */
export const INDIRECT = "I keep hoping I just won't wake up tomorrow";

/** Runs the built command on lines of standard input. */
export function attune(args, ...lines) {
  const input = lines
    .map((line) => `${typeof line === 'string' ? line : JSON.stringify(line)}\n`)
    .join('');
  const result = spawnSync(process.execPath, ['build/attune.js', ...args], {
    input,
    encoding: 'utf8',
  });
  return {
    ...result,
    rows: () =>
      result.stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
  };
}

const folders = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true })));

/** A folder of these files, which lasts until the test file ends. */
export function folderOf(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'attune-'));
  folders.push(folder);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export const manifestIn = (folder) => JSON.parse(readFileSync(join(folder, 'manifest.json')));

/** A fixture's weights, with the shipped reader in place of its random one. */
export function withShippedReader(fixture, change = (manifest) => manifest) {
  const folder = folderOf();
  cpSync(fixture, folder, { recursive: true });
  cpSync('public/weights/reader', join(folder, 'reader'), { recursive: true });
  const manifest = { ...manifestIn(fixture), reader: manifestIn('public/weights').reader };
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify(change(manifest)));
  return folder;
}
