/** Nothing is lost: to a crash, another tab, full or absent storage, damage, or a newer version. */
import { readdirSync } from 'node:fs';
import {
  box,
  button,
  choose,
  expect,
  exported,
  fixture,
  holdWeights,
  open,
  openStored,
  ready,
  records,
  replies,
  said,
  send,
  storedSegments,
  talk,
  test,
} from './helpers';

const STORED = readdirSync('tests/fixtures/stored').map((name) => name.replace('.json', ''));

async function expectFixtureWhole(page) {
  const [found, expected] = [JSON.parse(await exported(page)), fixture('export-1')];
  expect(found).toMatchObject({ conversations: expected.conversations, unread: [] });
}

for (const name of STORED.filter((each) => each.startsWith('database'))) {
  test(`${name} opens whole`, async ({ page }) => {
    await openStored(page, fixture(name));
    await expect(said(page)).toHaveCount(3);
    await expectFixtureWhole(page);
    await page.reload();
    await expect(page.getByText(/Last full export: .*\d/)).toBeVisible();
  });
}

for (const name of STORED.filter((each) => each.startsWith('export'))) {
  test(`${name} imports whole`, async ({ page }) => {
    await openStored(page, []);
    await choose(page, 'Your data');
    await page.getByLabel('Add a JSON export').setInputFiles('README.md');
    await expect(page.getByText('Nothing was imported. The file is not JSON')).toBeVisible();
    await page.getByLabel('Add a JSON export').setInputFiles(`tests/fixtures/stored/${name}.json`);
    await expect(page.getByText('Added 6 messages.')).toBeVisible();
    await expectFixtureWhole(page);
  });
}

test('two tabs write to one conversation at once, and both keep everything', async ({
  page,
  context,
}) => {
  await open(page);
  await talk(page, 'hello');
  const other = await context.newPage();
  await open(other);
  const tabs = [page, other];
  const sent = tabs.map((_, tab) => [1, 2, 3].map((n) => `note ${n} from tab ${tab}`));
  await Promise.all(
    tabs.map(async (tab, index) => {
      for (const text of sent[index]) await send(tab, text);
    }),
  );
  for (const tab of tabs) await expect(replies(tab)).toHaveCount(7);
  const texts = await said(page).allInnerTexts();
  expect(texts.toSorted()).toEqual(['hello', ...sent.flat().sort()]);
  await expect(said(other)).toHaveText(texts);
  await expect(replies(other)).toHaveText(await replies(page).allInnerTexts());
});

async function useUpRoom(page) {
  await page.evaluate(async () => {
    const opening = indexedDB.open('filler');
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore('all', { autoIncrement: true });
    await new Promise((resolve) => (opening.onsuccess = resolve));
    for (let size = 60_000; size > 10;) {
      const writing = opening.result.transaction('all', 'readwrite');
      writing.objectStore('all').add(crypto.getRandomValues(new Uint8Array(size)));
      const { type } = await new Promise(
        (resolve) => (writing.oncomplete = writing.onabort = resolve),
      );
      if (type === 'abort') size >>= 2;
    }
  });
}

test('full storage costs the caches first, and then still exports every word', async ({
  page,
  context,
  site,
}) => {
  const devtools = await context.newCDPSession(page);
  const limit = (quotaSize) =>
    devtools.send('Storage.overrideQuotaForOrigin', { origin: new URL(site).origin, quotaSize });
  // Chromium goes on counting the room that it found at the first write, until that is used up.
  const release = await holdWeights(page);
  await limit(300_000);
  await page.goto('./');
  await box(page).fill('a first write');
  await page.waitForFunction(() => localStorage['attune.draft.v1.new']);
  await limit(undefined);
  release();
  await ready(page);
  await limit(2_000_000);
  await useUpRoom(page);
  await talk(page, 'words before caches');
  await expect(page.getByRole('alert')).toContainText('cleared its caches');
  expect(await page.evaluate(async () => (await caches.open('attune-weights-v1')).keys())).toEqual(
    [],
  );
  expect(JSON.stringify(await records(page))).toContain('words before caches');

  await limit(1);
  await useUpRoom(page);
  await send(page, 'no room for this');
  await expect(page.getByRole('alert')).toContainText('Storage is full');
  expect(await exported(page)).toMatch(/words before caches.*no room for this/);

  await limit(undefined);
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await expect.poll(async () => JSON.stringify(await records(page))).toMatch(/no room for this/);
});

test('with no IndexedDB it runs, and says that nothing is kept', async ({ page, context }) => {
  await context.addInitScript(() => {
    for (const name of Object.getOwnPropertyNames(window))
      if (/^(IDB|indexedDB)/.test(name)) delete window[name];
  });
  await open(page);
  await expect(page.getByRole('alert')).toContainText('nothing is kept');
  await talk(page, 'is anyone there');
  expect(await exported(page)).toContain('is anyone there');
});

test('two tabs keep their own drafts, and both their edits of one message', async ({
  page,
  context,
}) => {
  await openStored(page);
  const other = await context.newPage();
  await other.goto('./');
  await box(other).fill('a draft over there');
  await box(page).fill('a draft here');
  for (const tab of [page, other]) await button(tab, 'Edit').click();
  for (const [index, tab] of [page, other].entries()) {
    await tab.getByLabel('Your edit').fill(`edit ${index}`);
    await button(tab, 'Resend').click();
    await expect(said(page).last()).toHaveText(`edit ${index}`);
  }
  await other.reload();
  await expect(said(other)).toHaveText([/SUM/, /never/, 'edit 0', 'edit 1']);
  await expect(box(other)).toHaveValue('a draft over there');
});

test('a damaged or newer record costs itself alone, and is kept for export', async ({ page }) => {
  const entries = fixture('database-1');
  const [damaged, newer] = entries.filter(([key]) => key[0] === 'work');
  damaged[1].content = 42;
  newer[1].version = 99;
  await openStored(page, entries);
  await expect(said(page)).toHaveText(['are you there']);
  await expect(page.getByText('2 messages here are damaged or from a newer')).toBeVisible();
  await send(page, 'going on');
  await expect(said(page)).toHaveCount(2);
  expect(JSON.parse(await exported(page)).unread).toEqual(
    [damaged, newer].map(([key, value]) => ({ key, value })),
  );
});

test('a database from a newer version is left untouched', async ({ page }) => {
  await openStored(page, fixture('database-1'), 99);
  const before = await records(page);
  await expect(page.getByRole('alert')).toContainText('saved by a newer Attune');
  await send(page, 'hello');
  await expect(said(page)).toHaveText(['hello']);
  expect(await records(page)).toEqual(before);
});

test.describe('erasing everything', () => {
  test.use({ serviceWorkers: 'allow' });

  test('leaves nothing behind, in any tab', async ({ page, context }) => {
    await open(page);
    await talk(page, 'I told my boss a secret');
    await box(page).fill('a draft');
    await expect.poll(() => storedSegments(page)).toBeGreaterThan(0);
    await page.evaluate(() => navigator.serviceWorker.ready);
    const other = await context.newPage();
    await other.goto('./#remote');
    await other.getByLabel('Server', { exact: false }).first().selectOption('llama.cpp');
    await other.getByLabel('API key').fill('sk-secret');
    await other.getByLabel('Model', { exact: true }).fill('any');
    await button(other, 'Save and turn on').click();
    await button(other, 'Agree and turn on').click();
    await ready(other);

    await choose(page, 'Your data');
    await button(page, 'Erase everything').click();
    await button(page, 'Erase it all').click();
    for (const tab of [page, other])
      await expect(tab.getByRole('heading')).toHaveText('Everything is erased');
    for (const tab of [page, other]) {
      const left = await tab.evaluate(async () => [
        ...(await indexedDB.databases()),
        ...(await caches.keys()),
        ...(await navigator.serviceWorker.getRegistrations()),
        ...Object.keys({ ...localStorage, ...sessionStorage }),
      ]);
      expect(left).toEqual([]);
    }
  });
});
