/** The lock in a browser with a profile on disk: what its files hold, kills, and the cost. */
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { seededRandom } from '../../common/random';
import { spreadOf, timed } from '../../workers/diagnostics/speed/spread';
import { launchOptions } from '../launch';
import { box, button, expect, ready, replies, send, talk, test } from '../site/helpers';
import {
  expectLocked,
  filesWith,
  fillNew,
  goToData,
  PASSCODE,
  setPasscode,
  unlock,
} from '../site/lock-helpers';
import { archiveOf, shown } from './history';

async function launch(profile, { hasModels = false } = {}) {
  const context = await chromium.launchPersistentContext(profile, {
    ...launchOptions({ webgpu: false }),
    serviceWorkers: 'block',
  });
  if (!hasModels) await context.route('**/assets/worker-*', () => {});
  const [page] = context.pages();
  page.setDefaultTimeout(300_000);
  const devtools = await context.browser().newBrowserCDPSession();
  const processes = async () => (await devtools.send('SystemInfo.getProcessInfo')).processInfo;
  return { context, page, processes };
}

async function bringIn(page, site, file) {
  await page.goto(`${site}#data`);
  await page.getByLabel('Add a JSON export').setInputFiles(file);
  await shown(page, 'Added ');
}

const latestListed = (page) => page.getByRole('list', { name: 'Recent' }).getByRole('link').first();

function written(info, name, archive) {
  writeFileSync(info.outputPath(name), JSON.stringify(archive));
  return info.outputPath(name);
}

/** Chromium writes Web Storage and its session to disk some seconds after they change. */
const FLUSH_MS = 7000;

test('setting a passcode leaves no planted word in the profile', async ({ site }, info) => {
  // Letters that repeat nothing, so that compression in the browser's files can't hide them.
  const planted = { message: 'zqxjvkwpfyb', title: 'gmhzuqxwvjd', item: 'kvbqzjxnpwg' };
  const typed = {
    draft: 'wjfqzvxkbhy',
    search: 'xpzkqgjwvmf',
    unsent: 'bzvqkxjfwgp',
    later: 'jqwzxvgkpbh',
    passcode: PASSCODE,
  };
  const profile = info.outputPath('profile');
  const history = archiveOf(40);
  history.conversations[0].title = planted.title;
  const items = [{ kind: 'planted', changedAt: 1, value: { id: '1', text: planted.item } }];

  let { context, page } = await launch(profile, { hasModels: true });
  await bringIn(page, site, written(info, 'in.json', { ...history, version: 2, items }));
  await page.goto(site);
  await ready(page);
  await box(page).fill(`my cat ${planted.message} is ill`);
  await sleep(FLUSH_MS);
  await talk(page, `my cat ${planted.message} is ill`);
  await box(page).fill(typed.draft);
  await sleep(FLUSH_MS);
  await page.evaluate(() => (location.hash = 'conversations'));
  await page.getByRole('searchbox').fill(typed.search);
  await sleep(FLUSH_MS);
  await context.close();
  const before = filesWith(profile, Object.values(planted));
  console.log('Before the lock:', before);
  for (const files of Object.values(before)) expect(files).not.toEqual([]);

  ({ context, page } = await launch(profile, { hasModels: true }));
  await page.goto(site);
  await expect(box(page)).toHaveValue(typed.draft);
  await setPasscode(page);
  const words = [...Object.values(planted), ...Object.values(typed)];
  const found = () => Object.entries(filesWith(profile, words)).filter(([, files]) => files.length);
  await page.evaluate(() => (location.hash = ''));
  await ready(page);
  await talk(page, `the vet ${typed.later} rang`);
  await box(page).fill(typed.unsent);
  await sleep(FLUSH_MS);
  expect.soft(found(), 'in use').toEqual([]);
  await context.close();
  expect(found(), 'after closing').toEqual([]);
});

for (const [name, finish] of Object.entries({
  'a passcode set': setPasscode,
  async erasing(page) {
    await button(page, 'Erase everything').click();
    await button(page, 'Erase it all').click();
    await shown(page, 'Everything is erased');
  },
})) {
  test(`${name} on the first visit leaves no planted word`, async ({ site }, info) => {
    const [word, profile, history] = ['gmhzuqxwvjd', info.outputPath('profile'), archiveOf(40)];
    history.conversations[0].title = word;
    const { context, page } = await launch(profile);
    await bringIn(page, site, written(info, 'in.json', history));
    expect(filesWith(profile, [word])[word]).not.toEqual([]);
    await finish(page);
    await context.close();
    expect(filesWith(profile, [word])[word]).toEqual([]);
  });
}

const KILLS = 24;

test('setting, changing and removing it are all or nothing under kills', async ({ site }, info) => {
  const [random, profile, tally] = [seededRandom(1), info.outputPath('profile'), {}];
  const history = archiveOf(2000);
  let app = await launch(profile);
  await bringIn(app.page, site, written(info, 'in.json', history));

  async function begin(page, current, next) {
    await goToData(page);
    const [opener, submit] = !current
      ? ['Set a passcode', 'Set it']
      : next
        ? ['Change the passcode', 'Change it']
        : ['Remove the passcode', 'Remove it'];
    await button(page, opener).click();
    if (current)
      await page.getByLabel(next ? 'Current passcode' : 'Passcode', { exact: true }).fill(current);
    if (next) await fillNew(page, 'New passcode', next);
    // The keys take most of the time, and a kill then would show nothing, so the wait is for storage.
    await page.evaluate(() => {
      const { getAll } = IDBObjectStore.prototype;
      window.begun = new Promise((resolve) => {
        IDBObjectStore.prototype.getAll = function (range) {
          if (!range) resolve();
          return getAll.call(this, range);
        };
      });
    });
    await page
      .getByRole('dialog')
      .getByRole('button', { name: submit })
      .evaluate((each) => {
        each.click();
        return window.begun;
      });
    return opener.split(' ')[0];
  }

  /** Gives the one of these that opens it, or nothing if it has no lock. */
  async function reopen(page, passcodes) {
    const listed = latestListed(page);
    await page.goto(site);
    await expect(button(page, 'Unlock').or(listed)).toBeVisible();
    await sleep(1000); // the lock screen may be there on a stale hint
    for (const passcode of passcodes.filter(Boolean)) {
      if (!(await button(page, 'Unlock').isVisible())) break;
      await page.getByLabel('Passcode', { exact: true }).fill(passcode);
      await button(page, 'Unlock').click();
      await expect(page.getByText('not the passcode').or(listed)).toBeVisible();
      if (!(await button(page, 'Unlock').isVisible())) return passcode;
    }
    await expect(listed).toBeVisible();
    return undefined;
  }

  let passcode = 'the first passcode';
  await begin(app.page, undefined, passcode);
  const lastsMs = await timed(() => shown(app.page, 'The passcode is set.'));
  for (let kill = 0; kill < KILLS; kill++) {
    const next = passcode && random() < 0.6 ? undefined : `passcode number ${kill}`;
    const { id } = (await app.processes()).find(({ type }) => type === 'browser');
    const change = await begin(app.page, passcode, next);
    await sleep(1.3 * lastsMs * random());
    const closed = app.context.waitForEvent('close');
    process.kill(id, 'SIGKILL');
    await closed;

    app = await launch(profile);
    const now = await reopen(app.page, [passcode, next]);
    expect([passcode, next]).toContain(now);
    const outcome = `${change}: ${now === next ? 'all' : 'nothing'}`;
    tally[outcome] = (tally[outcome] ?? 0) + 1;
    passcode = now;
    const names = (await app.page.evaluate(() => indexedDB.databases())).map(({ name }) => name);
    expect(names).toEqual([now ? 'attune-encrypted' : 'attune-transcripts']);
    await goToData(app.page);
    const [download] = await Promise.all([
      app.page.waitForEvent('download'),
      button(app.page, 'Export everything (JSON)').click(),
    ]);
    const { conversations, unread } = JSON.parse(readFileSync(await download.path()));
    expect({ conversations, unread }).toEqual({ conversations: history.conversations, unread: [] });
  }
  await app.context.close();
  console.table(tally);
});

const MESSAGES = 50_000;
const ROUNDS = 7;
const MOST = 1.5;

/** Runs in the page. It notes when storage may first be read, and when the conversation shows. */
function noteTimes() {
  const { subtle } = crypto;
  const deriveKey = subtle.deriveKey.bind(subtle);
  subtle.deriveKey = (how, ...rest) =>
    deriveKey(how, ...rest).finally(() => {
      if (how.name === 'PBKDF2') window.keyAt = performance.now();
    });
  const databases = indexedDB.databases.bind(indexedDB);
  indexedDB.databases = () => ((window.firstReadAt ??= performance.now()), databases());
  new MutationObserver(() => {
    if (document.querySelector('[data-role=assistant]')) window.shownAt ??= performance.now();
  }).observe(document, { childList: true, subtree: true });
}

test('at 50,000 messages, opening and sending cost little more under it', async ({
  site,
}, info) => {
  const file = written(info, 'in.json', archiveOf(MESSAGES));
  const apps = [];
  for (const isLocked of [false, true]) {
    const app = await launch(info.outputPath(`profile-${isLocked}`), { hasModels: true });
    await app.context.addInitScript(noteTimes);
    await bringIn(app.page, site, file);
    await ready(app.page);
    await latestListed(app.page).click();
    await expect(replies(app.page).first()).toBeAttached();
    if (isLocked)
      console.log(`Setting it: ${Math.round(await timed(() => setPasscode(app.page)))} ms`);
    await app.page.goto(`${site}safety.html`);
    apps.push({ ...app, isLocked, runs: [] });
  }

  // The two take turns, so that other load falls on both alike.
  for (let round = 0; round < ROUNDS; round++) {
    for (const { page, processes, isLocked, runs } of apps) {
      // The models load behind the lock screen. Held back, they slow neither opening.
      let release;
      const released = new Promise((resolve) => (release = resolve));
      await page.route('**/assets/worker-*', (route) => released.then(() => route.continue()));
      await page.goto(site);
      if (isLocked) await expectLocked(page).then(() => unlock(page));
      await page.waitForFunction(() => window.shownAt, undefined, { polling: 200 });
      const open = await page.evaluate(() => window.shownAt - (window.keyAt ?? window.firstReadAt));
      release();
      await ready(page);
      await page.unroute('**/assets/worker-*');

      await talk(page, `My bus was late, for day ${round} in a row`);
      const count = await replies(page).count();
      const cpuMs = async () =>
        1000 * (await processes()).reduce((sum, each) => sum + each.cpuTime, 0);
      await sleep(3000);
      const cpuBefore = await cpuMs();
      const sending = await timed(async () => {
        await send(page, `My train was late, for day ${round} in a row`);
        await page.waitForFunction(
          (before) => document.querySelectorAll('[data-role=assistant]').length > before,
          count,
        );
      });
      runs.push({ open, send: sending, 'send (CPU)': (await cpuMs()) - cpuBefore });
      await page.goto(`${site}safety.html`);
    }
  }

  const table = {};
  for (const name of Object.keys(apps[0].runs[0])) {
    const [plain, locked] = apps.map(({ runs }) => spreadOf(runs.map((run) => run[name])).median);
    const ratio = Number((locked / plain).toFixed(2));
    table[name] = { 'no lock (ms)': Math.round(plain), 'lock (ms)': Math.round(locked), ratio };
    expect.soft(ratio, name).toBeLessThanOrEqual(MOST);
  }
  console.table(table);
  await Promise.all(apps.map(({ context }) => context.close()));
});
