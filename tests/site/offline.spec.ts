/** Offline use and updates. */
import { readdirSync } from 'node:fs';
import { startChatServer } from '../chat-server';
import { box, button, choose, expect, holdWeights, ready, replies, said, talk } from './helpers';
import { built, release, sha256, test } from './host';

test.use({ serviceWorkers: 'allow' });

async function visit(page, host) {
  await page.goto(host.url);
  await ready(page);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
}

test('it is installable, and after one visit works with the server stopped', async ({
  page,
  context,
  host,
  allowed,
}) => {
  await visit(page, host);
  const devtools = await context.newCDPSession(page);
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
  // A test's browser is always in a private window.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
  await expect(page.locator('meta[http-equiv]')).toHaveAttribute('content', /^default-src 'none'/);

  host.stop();
  await page.goto(`${host.url}?backend=wasm`);
  await talk(page, 'I am so proud of my daughter');
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  expect(await page.workers()[0].evaluate(() => crossOriginIsolated)).toBe(true);
  await choose(page, 'Journal');
  await expect(page.locator('.tile[aria-current][data-family]')).toBeVisible();
  await page.goto(`${host.url}safety.html`);
  await expect(page.getByRole('article')).toContainText('No clinician has reviewed');
  await page.goto(`${host.url}licences.txt`);
  await expect(page.locator('body')).toContainText('MIT');
  await page.goto(`${host.url}widget.html`);

  // An isolated page can still reach a remote model, whose code it has never yet run.
  const server = await startChatServer();
  allowed.push(server.baseUrl);
  await page.evaluate((remote) => (localStorage['attune.remote.v1'] = JSON.stringify(remote)), {
    isOn: true,
    baseUrl: server.baseUrl,
    model: 'kind',
    prompt: 'attune',
    patienceSeconds: 60,
  });
  await page.getByRole('link', { name: 'Go to the chat' }).click();
  await expect(replies(page)).toHaveCount(1);
  await talk(page, 'she won a prize');
  server.close();
  await expect(replies(page).last()).toHaveAttribute('data-source', 'remote');
});

test('an update waits to be accepted, keeps the draft, and fetches only what changed', async ({
  page,
  host,
}) => {
  await visit(page, host);
  await box(page).fill('half a thought');

  const manifest = JSON.parse(built('weights/manifest.json'));
  const tokenizer = `${built(`weights/${manifest.listener.tokenizer.path}`)} `;
  manifest.listener.tokenizer = {
    path: 'listener/new.json',
    bytes: Buffer.byteLength(tokenizer),
    sha256: sha256(tokenizer),
  };
  host.changed = release({
    'weights/listener/new.json': tokenizer,
    'weights/manifest.json': JSON.stringify(manifest),
  });
  host.asked = [];
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await expect(page.getByText('A new version')).toBeVisible();
  // With no tab left, a browser lets a new service worker take over.
  await page.goto('about:blank');
  await visit(page, host);
  expect(host.asked).not.toContain('weights/listener/new.json');

  await Promise.all([page.waitForEvent('load'), button(page, 'Update').click()]);
  await ready(page);
  await expect(box(page)).toHaveValue('half a thought');
  await expect(said(page)).toHaveCount(0);
  expect(host.asked.filter((path) => path !== 'sw.js')).toEqual([
    'weights/manifest.json',
    'weights/listener/new.json',
  ]);
});

test.describe('without the models', () => {
  test.beforeEach(({ page }) => holdWeights(page));

  const titled = (title, html = built('index.html')) => ({
    'index.html': html.replace('<title>', `<meta name="release" content="${title}"><title>`),
  });
  const expectRelease = (page, title) =>
    expect(page.locator('meta[name=release]')).toHaveAttribute('content', title);

  async function install(page, host) {
    await page.goto(host.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
  }

  /** Gives the state that the new service worker ends in. */
  const update = (page) =>
    page.evaluate(async () => {
      const registration = await navigator.serviceWorker.getRegistration();
      await registration.update();
      const worker = registration.installing ?? registration.waiting ?? registration.active;
      while (!['activated', 'redundant'].includes(worker.state))
        await new Promise((resolve) => (worker.onstatechange = resolve));
      return worker.state;
    });

  /** The SHA-256 of each file that the page is served. */
  const served = async (page, paths) =>
    (
      await page.evaluate(
        (all) => Promise.all(all.map(async (path) => (await fetch(path)).text())),
        paths,
      )
    ).map(sha256);

  test('a wrong answer is never kept, and every chunk is, a remote model’s too', async ({
    page,
    host,
  }) => {
    const paths = ['licences.txt', ...readdirSync('dist/assets').map((name) => `assets/${name}`)];
    const journal = paths.find((path) => /Journal.*js$/.test(path));
    host.once = { [journal]: '<html>Busy</html>', 'licences.txt': '<html>Busy</html>' };
    await install(page, host);
    expect(host.once).toEqual({});
    host.stop();
    const texts = paths.filter((path) => !path.endsWith('.wasm'));
    expect(await served(page, texts)).toEqual(texts.map((path) => sha256(built(path))));
  });

  test('a release that has half arrived is not offered until it is whole', async ({
    page,
    host,
  }) => {
    await install(page, host);
    const next = release(titled('next'));
    host.changed = { 'sw.js': next['sw.js'] };
    expect(await update(page)).toBe('redundant');
    host.changed = next;
    expect(await update(page)).toBe('activated');
    await button(page, 'Update').click();
    await expectRelease(page, 'next');
    await expect(box(page)).toBeVisible();
  });

  test('a version that can’t start is replaced, and one that can is not', async ({
    page,
    host,
  }) => {
    await install(page, host);
    host.changed = release(
      titled('blank', built('index.html').replace(/<script[^]*?<\/script>/g, '')),
    );
    await update(page);
    // Longer than the worker waits for a sign of life.
    await page.waitForTimeout(12_000);
    await button(page, 'Update').click();
    await expectRelease(page, 'blank');

    host.changed = release(titled('mended'));
    await page.reload();
    await update(page).catch(() => {});
    await expectRelease(page, 'mended');
    await expect(box(page)).toBeVisible();
  });

  async function erase(page) {
    await page.evaluate(() => (location.hash = 'data'));
    await button(page, 'Erase everything').click();
    await button(page, 'Erase it all').click();
  }

  test('it opens offline again after erasing, with a second tab open or with no connection', async ({
    page,
    context,
    host,
  }) => {
    await install(page, host);
    const other = await context.newPage();
    await other.goto(host.url);
    await expect(box(other)).toBeVisible();
    await erase(page);
    await expect(other.getByText('Everything is erased')).toBeVisible();
    await button(page, 'Start afresh').click();
    await expect(box(page)).toBeVisible();
    await expect
      .poll(() => page.evaluate(async () => !!(await caches.match('./?accepted'))))
      .toBe(true);
    await page.evaluate(() => navigator.serviceWorker.ready);

    host.stop();
    await button(other, 'Start afresh').click();
    await expect(other.getByText('needs a connection')).toBeVisible();
    await page.reload();
    await erase(page);
    await expect(page.getByText('You are offline')).toBeVisible();
    await button(page, 'Start afresh').click();
    await expect(box(page)).toBeVisible();
  });

  test('the widget’s frame is isolated, and the page around it is left alone', async ({
    page,
    host,
  }) => {
    await install(page, host);
    await page.goto(`${host.url}widget.html`);
    await page.evaluate(() => {
      document.body.innerHTML = '<attune-chat mode="inline"></attune-chat>';
    });
    await expect(box(page.frameLocator('iframe'))).toBeVisible();
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
    expect(await box(page.frameLocator('iframe')).evaluate(() => crossOriginIsolated)).toBe(true);
  });
});
