/** The reader loads first, and the listener's download holds up nothing that doesn't need it. */
import { button, expect, holdWeights, ready, replies, send, talk, test } from './helpers';

// The stand-in is too small to be asked about.
test.use({ folder: 'dist' });

test('on mobile data the listener waits to be asked for, while fixed wording is given', async ({
  page,
  context,
}) => {
  await context.addInitScript(() => {
    const value = Object.assign(new EventTarget(), { type: 'cellular' });
    Object.defineProperty(navigator, 'connection', { value });
  });
  const asked = [];
  context.on('request', (request) => asked.push(request.url()));
  const release = await holdWeights(page, '**/standard/**/*.safetensors');
  await page.goto('./');
  await expect(page.getByText(/needs to download \d+ MB/)).toBeVisible();
  await send(page, 'my dog died this morning');
  await expect(page.getByRole('log')).toContainText(/Sounds (sad|devastated)/);
  await talk(page, 'are you a real person?');
  await expect(replies(page)).toHaveAttribute('data-source', 'script');
  expect(asked.join()).not.toContain('weights/standard/');

  await button(page, 'Download now').dblclick();
  await expect(page.getByRole('progressbar')).toBeVisible();
  release();
  await ready(page);
  await expect(replies(page)).toHaveCount(2);
  const files = asked.filter((url) => url.includes('weights/standard/'));
  expect(files).toEqual([...new Set(files)]);

  await page.reload();
  await ready(page);
});
