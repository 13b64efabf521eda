import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { SITE } from './setup';

export { expect };

export const test = base.extend({
  /** What is served. With `dist`, the shipped listener answers in place of its stand-in. */
  folder: [SITE, { scope: 'worker', option: true }],
  /** The address of `attune serve`, on a free port. */
  site: [
    async ({ folder }, use) => {
      const server = spawn(process.execPath, ['build/attune.js', 'serve', folder, '--port', '0']);
      const [line] = await once(server.stdout, 'data');
      await use(/http\S+/.exec(line)[0]);
      server.kill();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ site }, use) => use(site),
  /** The addresses that a test may reach. It adds those of the servers that it starts. */
  allowed: ({ site }, use) => use([site]),
  /** Every test also fails on an uncaught error, a breach of the policy, or any other request. */
  context: async ({ context, allowed }, use) => {
    const wrongs = [];
    const isAllowed = (url) => allowed.some((start) => url.replace(/^blob:/, '').startsWith(start));
    context.on('request', (request) => isAllowed(request.url()) || wrongs.push(request.url()));
    context.on(
      'console',
      (message) => /Content Security/.test(message.text()) && wrongs.push(message.text()),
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

const TABS = ['Chat', 'Conversations', 'Journal', 'Settings'];
const UNDER_RESEARCH = ['Compare', 'Diagnostics'];

/** Goes to a screen as a person would, or does one of the things in the chat's menu. */
export async function choose(page, name) {
  if (TABS.includes(name)) {
    // On a touch screen the tabs are away while a field has the focus.
    await page.evaluate(() => document.activeElement?.blur());
    await page
      .getByRole('navigation', { name: 'Screens' })
      .getByRole('link', { name, exact: true })
      .click();
    await expect(page).toHaveTitle(name === 'Chat' ? /^[^·]+$/ : new RegExp(`^${name} ·`));
  } else if (/private|^Delete/.test(name)) {
    await choose(page, 'Chat');
    await button(page, 'Menu').click();
    await page.getByRole('dialog').getByText(name, { exact: true }).click();
  } else {
    await choose(page, UNDER_RESEARCH.includes(name) ? 'Research' : 'Settings');
    await page.getByRole('main').getByRole('link').getByText(name, { exact: true }).click();
  }
}

export async function exported(page, label = 'Export everything (JSON)') {
  await choose(page, 'Your data');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, label).click(),
  ]);
  return readFileSync(await download.path(), 'utf8');
}

/** Puts records into the transcripts' database, and gives all that are there. */
export const records = (page, entries = [], version = undefined, name = 'attune-transcripts') =>
  page.evaluate(
    async ([entries, version, name]) => {
      const done = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const opening = indexedDB.open(name, version ?? undefined);
      opening.onupgradeneeded = ({ oldVersion }) =>
        oldVersion || opening.result.createObjectStore('records');
      const database = await done(opening);
      const store = database.transaction('records', 'readwrite').objectStore('records');
      for (const [key, value] of entries) store.put(value, key);
      const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
      database.close();
      return keys
        .map((key, index) => [key, values[index]])
        .filter(([key]) => key !== 'own:secrets');
    },
    [entries, version, name],
  );

/** The code blocks in one language on a page of the docs. */
export const examplesIn = (page, language) =>
  readFileSync(`docs/${page}.md`, 'utf8')
    .split(`\`\`\`${language}\n`)
    .slice(1)
    .map((rest) => rest.split('```')[0]);

export const fixture = (name) => JSON.parse(readFileSync(`tests/fixtures/stored/${name}.json`));

/** Opens the app on a stored database, with models that never arrive. */
export async function openStored(page, entries = fixture('database-1'), version = undefined) {
  await holdWeights(page, '**/weights/**');
  await page.goto('safety.html');
  await records(page, entries, version);
  await page.goto('./');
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
    const count = await done(database.transaction('segments').objectStore('segments').count());
    database.close();
    return Math.max(0, count - 1); // One record is the index.
  });

/** Holds back the weights until the function that it gives is called. */
export async function holdWeights(page, files = '**/*.safetensors') {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.context().route(files, (route) => released.then(() => route.fallback()));
  return release;
}

/** Runs the diagnostics from the chat, and gives the report. */
export async function diagnose(page) {
  await choose(page, 'Diagnostics');
  await button(page, 'Check this device').click();
  await expect(page.getByRole('status')).toHaveText('The report is ready.', { timeout: 300_000 });
  return page.locator('.report').innerText();
}

export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page })
    .options({ rules: { 'target-size': { enabled: true } } })
    .setLegacyMode()
    .analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
  const overflow = await page
    .locator('main')
    .evaluate((main) => main.scrollWidth - main.clientWidth);
  expect(overflow).toBe(0);
}
