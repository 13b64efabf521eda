/** The site on a bare host under a sub-path, which forbids the HTTP cache and can be stopped. */
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { box, button, choose, expect, ready, said, talk, test as base } from './helpers';

const FOLDER = '/some/where/';
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};

const test = base.extend({
  host: async ({ allowed }, use) => {
    const host = { changed: {}, asked: [] };
    const server = createServer((request, response) => {
      const path = new URL(request.url, 'http://host').pathname.replace(FOLDER, '') || 'index.html';
      host.asked.push(path);
      const body =
        host.changed[path] ?? (existsSync(`dist/${path}`) && readFileSync(`dist/${path}`));
      response.writeHead(body ? 200 : 404, {
        'cache-control': 'no-store',
        'content-type': TYPES[extname(path)] ?? 'application/octet-stream',
      });
      response.end(body || '');
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    host.url = `http://127.0.0.1:${server.address().port}${FOLDER}`;
    host.stop = () => server.close().closeAllConnections();
    allowed.push(host.url);
    await use(host);
    host.stop();
  },
});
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
}) => {
  await visit(page, host);
  const devtools = await context.newCDPSession(page);
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
  // A test's browser is always in a private window.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
  await expect(page.locator('meta[http-equiv]')).toHaveAttribute('content', /^default-src 'none'/);
  expect(host.asked.join()).not.toContain('openai');

  host.stop();
  await page.goto(`${host.url}?backend=wasm`);
  await talk(page, 'I am so proud of my daughter');
  await choose(page, 'Journal');
  await expect(page.getByText('Fulfilment 100%')).toBeVisible();
  await page.goto(`${host.url}safety.html`);
  await expect(page.getByRole('article')).toContainText('No clinician has reviewed');
});

test('an update waits to be accepted, keeps the draft, and fetches only what changed', async ({
  page,
  host,
}) => {
  await visit(page, host);
  await box(page).fill('half a thought');

  const manifest = JSON.parse(readFileSync('dist/weights/manifest.json'));
  const tokenizer = `${readFileSync(`dist/weights/${manifest.listener.tokenizer.path}`)} `;
  const sha256 = createHash('sha256').update(tokenizer).digest('hex');
  manifest.listener.tokenizer = {
    path: 'listener/new.json',
    bytes: Buffer.byteLength(tokenizer),
    sha256,
  };
  host.changed = {
    'weights/listener/new.json': tokenizer,
    'weights/manifest.json': JSON.stringify(manifest),
    'sw.js': readFileSync('dist/sw.js', 'utf8').replace(
      /(?="[^"]*","url":"weights\/manifest)"/,
      '"new',
    ),
  };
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
