import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { test as base, expect } from '@playwright/test';

export { expect };

export const test = base.extend({
  /** The address of `attune serve`, on a free port. */
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here
    async ({}, use) => {
      const server = spawn(process.execPath, ['build/attune.js', 'serve', '--port', '0']);
      const [line] = await once(server.stdout, 'data');
      await use(/http\S+/.exec(line)[0]);
      server.kill();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ site }, use) => use(site),
  /** Every test also fails on an uncaught error, or on a request to another origin. */
  context: async ({ context, site }, use) => {
    const wrongs = [];
    context.on(
      'request',
      (request) => request.url().startsWith(site) || wrongs.push(request.url()),
    );
    context.on('weberror', (error) => wrongs.push(error.error()));
    await use(context);
    expect(wrongs).toEqual([]);
  },
});

export const box = (page) => page.getByRole('textbox', { name: 'Message' });
export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const said = (page) => page.getByRole('log').locator('[data-role=user]');
export const replies = (page) => page.getByRole('log').locator('[data-role=assistant]');
export const ready = (page, backend = 'wasm') =>
  expect(page.locator('html')).toHaveAttribute('data-backend', backend);

export async function open(page) {
  await page.goto('./');
  await ready(page);
}

export async function send(page, text) {
  await box(page).fill(text);
  await box(page).press('Enter');
}

/** Sends a message, and gives the reply. */
export async function talk(page, text) {
  const count = await replies(page).count();
  await send(page, text);
  await expect(replies(page)).toHaveCount(count + 1);
  return replies(page).last().innerText();
}

export const storedSegments = (page) =>
  page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('attune-memory'));
    return done(database.transaction('segments').objectStore('segments').count());
  });

/** Holds back the weights until the function that it gives is called. */
export async function holdWeights(page, files = '**/*.safetensors') {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.context().route(files, (route) => released.then(() => route.continue()));
  return release;
}

/** Talks, reloads and goes on: only the new message, of one word and its end, is then encoded. */
export async function talkAcrossReload(page, backend) {
  const first = await talk(page, 'my dog died this morning');
  expect(first).toMatch(/sorry|loss|losing|sad|painful|hard/i);
  await expect(page.locator('summary')).toHaveText(/Sounds (sad|devastated)/);
  await expect.poll(() => storedSegments(page)).toBe(2);

  await page.reload();
  await ready(page, backend);
  await expect(replies(page)).toHaveText([first]);
  expect(await talk(page, 'yes')).not.toBe(first);
  await button(page, 'About').click();
  await expect(page.getByRole('dialog')).toContainText(', 2 new tokens read');
  await button(page, 'Close').click();
  await ready(page, backend);
}
