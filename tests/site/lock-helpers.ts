import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { button, expect } from './helpers';

export const PASSCODE = 'quiet blue heron';

export const goToData = (page) => page.evaluate(() => (location.hash = 'data'));
export const lockButton = (page) => button(page, 'Lock').first();
export const expectLocked = (page) => expect(button(page, 'Unlock')).toBeVisible();

export async function fillNew(page, label, secret) {
  await page.getByLabel(label, { exact: true }).fill(secret);
  await page.getByLabel('Type it again').fill(secret);
}

export async function setPasscode(page, passcode = PASSCODE) {
  await goToData(page);
  await button(page, 'Set a passcode').click();
  await fillNew(page, 'New passcode', passcode);
  await button(page, 'Set it').dblclick();
  await expect(page.getByText('The passcode is set.')).toBeVisible();
}

export async function unlock(page, passcode = PASSCODE) {
  await page.getByLabel('Passcode', { exact: true }).fill(passcode);
  await button(page, 'Unlock').click();
  await expect(button(page, 'Unlock')).toBeHidden();
}

/** The files of a browser's profile that have each word, in UTF-8 or UTF-16. */
export function filesWith(profile, words) {
  const found = Object.fromEntries(words.map((word) => [word, []]));
  for (const entry of readdirSync(profile, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const path = join(entry.parentPath, entry.name);
    const bytes = readFileSync(path);
    for (const word of words)
      if (['utf8', 'utf16le'].some((encoding) => bytes.includes(word, 0, encoding)))
        found[word].push(path.slice(profile.length));
  }
  return found;
}
