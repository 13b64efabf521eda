/** The large listener in the app, with the tiny decoder in its place; and reading ahead. */
import { readFileSync } from 'node:fs';
import { box, button, choose, expect, expectAccessible, open, ready, talk, test } from './helpers';
import { SITE } from './setup';

const manifestIn = (folder) => JSON.parse(readFileSync(`${folder}/manifest.json`));
const large = manifestIn('tests/fixtures/tiny-decoder').listener;

/** `answer` may take a request for one of the large listener's files itself. */
async function offerLarge(
  context,
  { answer = () => undefined, entry = large, gigabytes = 8 } = {},
) {
  const json = { ...manifestIn(`${SITE}/weights`), large: entry };
  const give = (route) =>
    route.fulfill({
      path: `tests/fixtures/tiny-decoder/${route.request().url().split('/weights/')[1]}`,
    });
  await context.route('**/weights/manifest.json', (route) => route.fulfill({ json }));
  await context.route('**/weights/standard/**', (r) => answer(r) ?? give(r));
  await context.addInitScript(
    (value) => Object.defineProperty(navigator, 'deviceMemory', { value }),
    gigabytes,
  );
}

const row = (page, name) => page.locator('.setting', { hasText: name });
const keptHashes = (page) =>
  page.evaluate(async () =>
    (await (await caches.open('attune-weights-v1')).keys()).map(({ url }) => url.split('=')[1]),
  );

test('it is offered with its size, comes while the standard one answers, and can be removed', async ({
  page,
  context,
}) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const answer = (route) =>
    route.request().method() === 'GET' && route.request().url().endsWith(large.base[2].path)
      ? released.then(() =>
          route.fulfill({ path: `tests/fixtures/tiny-decoder/${large.base[2].path}` }),
        )
      : undefined;
  await offerLarge(context, { answer });
  await open(page);
  await expect(page.getByText('It is 1 MB')).toBeVisible();
  await button(page, 'Get it').dblclick();
  await talk(page, 'my dog is poorly');
  await choose(page, 'Settings');
  await expect(row(page, 'Large listener')).toContainText('The standard one answers meanwhile');
  await expectAccessible(page);

  release();
  await expect(row(page, 'Large listener')).toContainText('In use');
  await page.reload();
  await expect(row(page, 'Large listener')).toContainText('In use');
  await choose(page, 'Chat');
  await talk(page, 'the vet is shut');

  await choose(page, 'Settings');
  await button(page, 'Remove').click();
  await expect(button(page, 'Download 1 MB')).toBeVisible();
  await expect(row(page, 'Standard listener')).toContainText('In use');
  expect(await keptHashes(page)).not.toContain(large.base[0].sha256);
});

test('one that fails to start gives way to the standard one', async ({ page, context }) => {
  await offerLarge(context, { entry: { ...large, config: { ...large.config, layers: 3 } } });
  await open(page);
  await button(page, 'Get it').click();
  await expect(page.getByText('gone back to the standard listener')).toBeVisible();
  await ready(page);
  await talk(page, 'my dog is poorly');
});

/** Gives a page on which the large listener is in use. */
async function openLarge(page) {
  await open(page);
  await button(page, 'Get it').click();
  await choose(page, 'Settings');
  await expect(row(page, 'Large listener')).toContainText('In use');
  await choose(page, 'Chat');
  await ready(page);
}

test('one that fails in a reply gives way too, and the message is answered', async ({
  page,
  context,
}) => {
  await offerLarge(context);
  await openLarge(page);
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (request) {
      if (request.type !== 'reply') return post.call(this, request);
      Worker.prototype.postMessage = post;
      this.onmessage({ data: { id: request.id, type: 'failed', message: 'Out of memory.' } });
    };
  });
  await talk(page, 'my dog is poorly');
  await expect(page.getByText('gone back to the standard listener. Out of memory.')).toBeVisible();
});

test('when a file of it is missing, the standard one answers until that comes', async ({
  page,
  context,
}) => {
  let isDown = false;
  const answer = (route) =>
    isDown && route.request().method() === 'GET' ? route.fulfill({ status: 404 }) : undefined;
  await offerLarge(context, { answer });
  await openLarge(page);
  await page.evaluate(async (hash) => {
    const cache = await caches.open('attune-weights-v1');
    await cache.delete((await cache.keys()).find(({ url }) => url.endsWith(hash)));
  }, large.adapter[0].sha256);

  isDown = true;
  await page.reload();
  await expect(page.getByText('hasn’t arrived')).toBeVisible();
  await talk(page, 'my dog is poorly');
  isDown = false;
  await page.reload();
  await choose(page, 'Settings');
  await expect(row(page, 'Large listener')).toContainText('In use');
});

test('a device with too little memory is told so, and is offered nothing', async ({
  page,
  context,
}) => {
  await offerLarge(context, { gigabytes: 4 });
  await open(page);
  await choose(page, 'Settings');
  await expect(row(page, 'Large listener')).toContainText('may not have the memory');
  await expect(button(page, 'Download 1 MB')).toHaveCount(0);
  await choose(page, 'Chat');
  await expect(button(page, 'Get it')).toHaveCount(0);
});

test('a download that fails is told of in the chat, and can be tried again', async ({
  page,
  context,
}) => {
  let isDown = true;
  const answer = (route) =>
    isDown && route.request().method() === 'GET' ? route.fulfill({ status: 404 }) : undefined;
  await offerLarge(context, { answer });
  await open(page);
  await button(page, 'Get it').click();
  await expect(page.getByText('hasn’t arrived')).toBeVisible();
  isDown = false;
  await button(page, 'Try again').click();
  await choose(page, 'Settings');
  await expect(row(page, 'Large listener')).toContainText('In use');
});

test('a site that lists it and lacks it offers nothing', async ({ page, context }) => {
  await offerLarge(context, { answer: (route) => route.fulfill({ status: 404 }) });
  const asked = context.waitForEvent('response', (response) => response.status() === 404);
  await open(page);
  await asked;
  await talk(page, 'my dog is poorly');
  await choose(page, 'Settings');
  await expect(row(page, 'Attune’s listener')).toContainText('In use');
  await expect(row(page, 'Large listener')).toHaveCount(0);
});

test('a draft is read while the person pauses', async ({ page, context }) => {
  await offerLarge(context);
  await context.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (request) {
      if (request.isDraft) window.draft = request.messages.at(-1).content;
      post.call(this, request);
    };
  });
  await open(page);
  await box(page).fill('my dog is poorly ');
  await expect.poll(() => page.evaluate(() => window.draft)).toBe('my dog is poorly');
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
});
