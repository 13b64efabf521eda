/**
 * What the app's main actions cost with 5,000 and with 50,000 stored messages. It prints the times,
 * and holds the number of records that each action touches, which no other load can change.
 */
import { writeFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { spreadOf, timed } from '../../workers/diagnostics/speed/spread';
import { launchOptions } from '../launch';
import { box, button, expect, ready, replies, test } from '../site/helpers';
import { archiveOf, NOW, shown } from './history';

const SIZES = [5_000, 50_000];
/** The most that each action may grow at ten times the size, and how often it is measured. */
const ACTIONS = {
  import: { most: 10, rounds: 1 },
  open: { most: 1.5, rounds: 7 },
  send: { most: 1.5, rounds: 7 },
  journal: { most: 10, rounds: 3 },
  search: { most: 10, rounds: 3 },
  export: { most: 10, rounds: 3 },
};
/** A month or a conversation has a few records more or fewer than its exact share. */
const ROUNDING = 1.02;

/** Runs in the page, and counts the keys and records that it reads, writes or steps over. */
function countRecords() {
  window.touched = 0;
  function watch(prototype, name, count) {
    const method = prototype[name];
    prototype[name] = function (...args) {
      const request = method.apply(this, args);
      count(request, ...args);
      return request;
    };
  }
  for (const name of ['get', 'getAll', 'getAllKeys', 'put', 'openCursor', 'openKeyCursor'])
    watch(IDBObjectStore.prototype, name, (request) =>
      request.addEventListener('success', () => {
        window.touched += name.startsWith('getAll') ? request.result.length : 1;
      }),
    );
  watch(IDBCursor.prototype, 'advance', (_, steps) => (window.touched += steps));
}

/** A browser with its own profile on disk. Each action gets ready, and gives what is to be timed. */
async function openApp(site, info, messages) {
  const file = info.outputPath(`${messages}.json`);
  writeFileSync(file, JSON.stringify(archiveOf(messages)));
  const context = await chromium.launchPersistentContext(info.outputPath(`profile-${messages}`), {
    ...launchOptions({ webgpu: false }),
    serviceWorkers: 'block',
  });
  await context.addInitScript(countRecords);
  const page = await context.newPage();
  page.setDefaultTimeout(300_000);
  await page.clock.setSystemTime(NOW);
  const go = (screen) => page.evaluate((hash) => (location.hash = hash), screen);
  async function goFromAfar(screen, text) {
    await go('research');
    await shown(page, 'Running on');
    if (screen) await go(screen).then(() => shown(page, text));
  }

  const actions = {
    async import() {
      await page.goto(`${site}#data`);
      await ready(page);
      return async () => {
        await page.getByLabel('Add a JSON export').setInputFiles(file);
        await shown(page, `Added ${(messages / 2).toLocaleString('en')}`);
      };
    },
    async open(round) {
      if (round === 0) {
        await go('conversations');
        await page.locator('.title').first().click();
        await expect(replies(page)).toHaveCount(40);
      }
      await page.goto(`${site}safety.html`);
      return () => page.goto(site).then(() => shown(page, 'Written on this device'));
    },
    async send(round) {
      await ready(page);
      await box(page).fill(`My train was late, for day ${round} in a row`);
      return async () => {
        await box(page).press('Enter');
        await page.waitForFunction(
          (count) => document.querySelectorAll('[data-role=assistant]').length === count,
          41 + round,
        );
      };
    },
    async journal() {
      await goFromAfar();
      return () => go('journal').then(() => shown(page, 'Week by week'));
    },
    async search() {
      await goFromAfar('conversations', 'Something happened');
      return async () => {
        await page.getByRole('searchbox').fill('train');
        await shown(page, '1 conversationSomething');
      };
    },
    async export() {
      await goFromAfar('data', 'Export everything');
      const press = () => button(page, 'Export everything (JSON)').click();
      return () => Promise.all([page.waitForEvent('download'), press()]);
    },
  };

  async function measure(name, round) {
    const action = await actions[name](round);
    await page.evaluate(() => (window.touched = 0));
    return { ms: await timed(action), records: await page.evaluate(() => window.touched) };
  }
  return { measure, close: () => context.close() };
}

test('opening and sending touch no more at ten times the size, and the rest grow with it', async ({
  site,
}, info) => {
  const apps = [];
  for (const messages of SIZES) apps.push(await openApp(site, info, messages));
  const table = {};
  for (const [name, { rounds }] of Object.entries(ACTIONS)) {
    const runs = apps.map(() => []);
    // The sizes take turns, so that other load falls on both alike.
    for (let round = 0; round < rounds; round++)
      for (const [index, app] of apps.entries()) runs[index].push(await app.measure(name, round));
    const medians = (field) => runs.map((all) => spreadOf(all.map((run) => run[field])).median);
    const [[small, large], [few, many]] = [medians('ms'), medians('records')];
    table[name] = {
      '5,000 (ms)': Math.round(small),
      '50,000 (ms)': Math.round(large),
      ratio: Number((large / small).toFixed(2)),
      '5,000 (records)': few,
      '50,000 (records)': many,
    };
    console.log(`${name}: ${Object.values(table[name]).join(', ')}`);
    expect.soft(few, name).toBeGreaterThan(0);
    expect.soft(many / few, name).toBeLessThanOrEqual(ACTIONS[name].most * ROUNDING);
  }
  console.table(table);
  await Promise.all(apps.map((app) => app.close()));
});
