/** Fifty kills at seeded moments after a message shows as sent, on the shipped weights. */
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { seededRandom } from '../../common/random';
import { launchOptions } from '../launch';
import { expect, ready, replies, said, send, test } from '../site/helpers';

const KILLS = 50;
const LATEST_MS = 3000;

const WAYS = {
  tab: ({ page }) => page.close(),
  async worker({ page }) {
    await page
      .workers()[0]
      .evaluate(() => self.reportError(new Error('a crash for the test')))
      .catch(() => {});
    await expect(page.getByRole('alert')).toContainText('stopped');
    await page.close();
  },
  browser: ({ browserId }) => process.kill(browserId, 'SIGKILL'),
};

test('no kill loses a message, and each is answered afterwards', async ({ site }, info) => {
  const [random, sent, tally] = [seededRandom(1), [], {}];
  let context;

  async function reopen() {
    context ??= await chromium.launchPersistentContext(
      info.outputPath('profile'),
      launchOptions({ webgpu: false }),
    );
    const page = await context.newPage();
    await page.goto(site);
    await ready(page);
    if (sent.length > 40) await page.getByRole('button', { name: 'Show earlier' }).click();
    await expect(said(page)).toHaveText(sent);
    await expect(replies(page)).toHaveCount(sent.length);
    return page;
  }

  for (let kill = 0; kill < KILLS; kill++) {
    const page = await reopen();
    const devtools = await context.browser().newBrowserCDPSession();
    const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
    const browserId = processInfo.find(({ type }) => type === 'browser').id;
    const way = ['tab', 'worker', 'browser', 'browser'][Math.floor(4 * random())];
    sent.push(`The bus was late again, for day ${kill + 1} in a row`);
    await send(page, sent.at(-1));
    await page.waitForFunction(
      (count) => document.querySelectorAll('[data-role=user]').length === count,
      sent.length,
    );
    // Squared, so that many kills come just after the message is saved.
    await sleep(LATEST_MS * random() ** 2);
    const isAnswered = (await replies(page).count()) === sent.length;
    const name = `${way}, ${isAnswered ? 'after the reply' : 'in mid-reply'}`;
    tally[name] = (tally[name] ?? 0) + 1;
    const closed = way === 'browser' && context.waitForEvent('close');
    await WAYS[way]({ page, browserId });
    if (await closed) context = undefined;
  }
  await reopen();
  await context.close();
  console.table(tally);
});
