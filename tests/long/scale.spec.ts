/** What the app's main actions cost with 5,000 and with 50,000 stored messages. It prints medians. */
import { writeFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { FEELINGS } from '../../models/labels';
import { seededRandom } from '../../models/random';
import { launchOptions } from '../launch';
import { box, button, expect, ready, replies, test, useQuickListener } from '../site/helpers';

const SIZES = [5_000, 50_000];
const ROUNDS = 5;
const YEAR_MS = 365 * 86_400_000;
const NOW = new Date('2026-03-28T12:00:00Z').getTime();

/** A year of turns, each a message and its reply. The last half are one conversation, and the rest have ten each. */
function archiveOf(messages) {
  const [random, count, conversations] = [seededRandom(1), messages / 2, []];
  for (let i = 0; i < count; i++) {
    if (i % 10 === 0 && i <= count / 2) conversations.push({ id: `c${i}`, turns: [] });
    conversations.at(-1).turns.push({
      id: `t${i}`,
      sentAt: Math.round(NOW - YEAR_MS * (1 - i / count)),
      content: `Something happened at work today and I keep thinking about it, number ${i}.`,
      feelings: Object.fromEntries(FEELINGS.map((feeling) => [feeling, random() / 16])),
      reply: {
        content: 'That sounds like a lot to carry. What happened?',
        source: 'local',
        stopped: false,
      },
    });
  }
  return { format: 'attune-export', version: 1, exportedAt: '', conversations, unread: [] };
}

const shown = (page, text, selector = 'main') =>
  page.waitForFunction(
    ([within, words]) => [...document.querySelectorAll(within)].at(-1)?.textContent.includes(words),
    [selector, text],
  );

async function measure(site, profile, file, messages) {
  const context = await chromium.launchPersistentContext(profile, {
    ...launchOptions({ webgpu: false }),
    serviceWorkers: 'block',
  });
  await useQuickListener(context);
  const page = await context.newPage();
  page.setDefaultTimeout(120_000);
  await page.clock.setSystemTime(NOW);
  const times = {};
  async function time(name, action) {
    const started = performance.now();
    await action();
    (times[name] ??= []).push(performance.now() - started);
  }
  const go = (screen) => page.evaluate((hash) => (location.hash = hash), screen);

  await page.goto(`${site}#data`);
  await ready(page);
  await time('import', async () => {
    await page.getByLabel('Add a JSON export').setInputFiles(file);
    await shown(page, `Added ${(messages / 2).toLocaleString('en')}`);
  });
  await go('conversations');
  await page.locator('.title').first().click();
  await expect(replies(page)).toHaveCount(40);

  for (let round = 0; round < ROUNDS; round++) {
    await page.goto(`${site}safety.html`);
    await time('open', async () => {
      await page.goto(site);
      await shown(page, 'Written on this device');
    });
    await ready(page);
    await box(page).fill(`My train was late, for day ${round} in a row`);
    await time('send, until the reply', async () => {
      await box(page).press('Enter');
      await page.waitForFunction(
        () => document.querySelectorAll('[data-role=assistant]').length === 41,
      );
    });
    await time('journal', async () => {
      await go('journal');
      await shown(page, 'By week');
    });
    await go('conversations');
    await shown(page, 'messages');
    await time('search', async () => {
      await page.getByRole('searchbox').fill('train');
      await shown(page, '1 conversationSomething');
    });
    await go('data');
    await shown(page, 'Last full export');
    await time('export', () =>
      Promise.all([
        page.waitForEvent('download'),
        button(page, 'Export everything (JSON)').click(),
      ]),
    );
  }
  await context.close();
  return Object.entries(times).map(([name, all]) => [
    name,
    all.sort((a, b) => a - b)[all.length >> 1],
  ]);
}

test('every action completes at both sizes', async ({ site }, info) => {
  const medians = [];
  for (const messages of SIZES) {
    const file = info.outputPath(`${messages}.json`);
    writeFileSync(file, JSON.stringify(archiveOf(messages)));
    medians.push(await measure(site, info.outputPath(`profile-${messages}`), file, messages));
  }
  const [small, large] = medians;
  console.table(
    small.map(([action, ms], i) => ({
      action,
      '5,000 (ms)': Math.round(ms),
      '50,000 (ms)': Math.round(large[i][1]),
      ratio: Number((large[i][1] / ms).toFixed(2)),
    })),
  );
});
