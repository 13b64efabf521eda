/** The site as it is built, with the real listener. */
import {
  button,
  choose,
  expect,
  open,
  ready,
  replies,
  said,
  send,
  storedSegments,
  talk,
  test,
} from './helpers';

test.use({ folder: 'dist' });

test('with no WebGPU: talk, reload and go on, with nothing downloaded twice', async ({
  page,
  context,
}) => {
  const shards = [];
  context.on(
    'request',
    (request) =>
      request.method() === 'GET' &&
      request.url().endsWith('.safetensors') &&
      shards.push(request.url()),
  );
  await open(page);
  await expect(page.getByText('Attune is an AI')).toBeVisible();
  const first = await talk(page, 'my dog died this morning');
  expect(first).toMatch(/sorry|loss|losing|sad|painful|hard/i);
  await expect(page.locator('summary')).toHaveText(/Sounds (sad|devastated)/);
  await expect.poll(() => storedSegments(page)).toBe(3);

  await page.reload();
  await ready(page);
  await expect(replies(page)).toHaveText([first]);
  expect(await talk(page, 'yes')).not.toBe(first);
  await choose(page, 'Research');
  await expect(page.getByRole('main')).toContainText(/, [1-9] new tokens? read/);
  expect(shards.length).toBeGreaterThan(1);
  expect(new Set(shards).size).toBe(shards.length);
});

// The stand-in would have answered before either could happen.
test('a closed tab and a crashed worker lose no message, and it is answered after', async ({
  page,
  context,
}) => {
  const LONG = 'The move has been a lot of work and I am worn out. '.repeat(20);
  await open(page);
  await send(page, LONG);
  await expect(page.locator('summary')).toBeVisible();
  await page.close();

  const next = await context.newPage();
  await open(next);
  await expect(said(next)).toHaveCount(1);
  await next.workers()[0].evaluate(() => self.reportError(new Error('a crash for the test')));
  await expect(next.getByRole('log')).toContainText('The reply failed');
  await button(next, 'Load again').click();
  await expect(replies(next)).toHaveCount(1);
});

test('a helper thread starts, and stays in the kernels', async ({ page }) => {
  await open(page);
  await talk(page, 'my dog died this morning');
  const helpers = page.workers().filter((worker) => worker.url().includes('helper-thread'));
  expect(helpers.length).toBeGreaterThan(0);
  // One that is serving never returns to its event loop.
  const answered = helpers[0].evaluate(() => 'idle').catch(() => 'gone');
  expect(await Promise.race([answered, page.waitForTimeout(1000)])).toBeUndefined();
});
