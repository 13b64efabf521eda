/** The site as it is built, with the real listener. */
import { choose, expect, open, ready, replies, storedSegments, talk, test } from './helpers';

test.use({ folder: 'dist' });

test('with no WebGPU: talk, reload and go on, with nothing downloaded twice', async ({
  page,
  context,
}) => {
  const shards = [];
  context.on(
    'request',
    (request) => request.url().endsWith('.safetensors') && shards.push(request.url()),
  );
  await open(page);
  await expect(page.getByText('Attune is an AI')).toBeVisible();
  const first = await talk(page, 'my dog died this morning');
  expect(first).toMatch(/sorry|loss|losing|sad|painful|hard/i);
  await expect(page.locator('summary')).toHaveText(/Sounds (sad|devastated)/);
  await expect.poll(() => storedSegments(page)).toBe(2);

  await page.reload();
  await ready(page);
  await expect(replies(page)).toHaveText([first]);
  expect(await talk(page, 'yes')).not.toBe(first);
  await choose(page, 'Research');
  await expect(page.getByRole('main')).toContainText(', 2 new tokens read');
  expect(shards.length).toBeGreaterThan(1);
  expect(new Set(shards).size).toBe(shards.length);
});
