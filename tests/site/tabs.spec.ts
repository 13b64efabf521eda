/** What one tab does costs another none of its words. */
import { box, expect, holdWeights, said, send, test } from './helpers';

test('a draft in an empty chat outlasts the first message from another tab', async ({
  page,
  context,
}) => {
  await holdWeights(page, '**/weights/**');
  await page.goto('./');
  await box(page).fill('half a thought');
  await expect.poll(() => page.evaluate(() => localStorage['attune.open.v1'])).toBeTruthy();
  const other = await context.newPage();
  await other.goto('./');
  await send(other, 'hello');
  await expect(said(page)).toHaveText(['hello']);
  await page.reload();
  await expect(said(page)).toHaveText(['hello']);
  await expect(box(page)).toHaveValue('half a thought');
});

test('the turns stay when reads fail while another tab writes', async ({ page, context }) => {
  await holdWeights(page, '**/weights/**');
  await page.goto('./');
  await send(page, 'hello');
  await expect(said(page)).toHaveText(['hello']);
  const other = await context.newPage();
  await other.goto('./');
  await expect(said(other)).toHaveText(['hello']);

  await page.evaluate(() => {
    const { getAll } = IDBObjectStore.prototype;
    Object.assign(window, { isFailing: true, failed: 0 });
    IDBObjectStore.prototype.getAll = function (...range) {
      if (!window.isFailing) return getAll.apply(this, range);
      window.failed++;
      throw new DOMException('Connection lost', 'UnknownError');
    };
  });
  await send(other, 'it was a long day');
  await page.waitForFunction(() => window.failed > 0);
  // A tab's own message is added after the read in hand has ended.
  await send(page, 'and it rained');
  await expect(said(page)).toHaveText(['hello', 'and it rained']);

  await page.evaluate(() => (window.isFailing = false));
  await send(other, 'all day');
  await expect(said(page)).toHaveCount(4);
});
