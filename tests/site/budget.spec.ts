/** The JavaScript that the browser fetches, gzipped. The WebAssembly kernels count with it. */
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { box, button, expect, fixture, open, records, replies, send, talk, test } from './helpers';

const FIRST_SCREEN_BYTES = 112_000;
const LOCAL_CHAT_BYTES = 550_000;
const CODE = /\.(m?js|wasm)$/;

const pathOf = (request) => new URL(request.url()).pathname.slice(1);

function expectWithin(paths, most) {
  const sizes = [...paths].map((path) => [path, gzipSync(readFileSync(`dist/${path}`)).length]);
  const total = sizes.reduce((sum, [, bytes]) => sum + bytes, 0);
  console.log(`${total} of ${most} bytes`);
  expect(total, sizes.join('\n')).toBeLessThanOrEqual(most);
}

test('the first screen takes 112 KB, and a crisis sent on it is answered as soon as the gate comes', async ({
  page,
  context,
}) => {
  await page.goto('safety.html');
  await records(page, fixture('database-1'));
  // Only the code that the page itself names gets through, so the screen is shown to need no other.
  const html = readFileSync('dist/index.html', 'utf8');
  const [fetched, held] = [new Set(), new Map()];
  await context.route(CODE, (route) => {
    const path = pathOf(route.request());
    if (!html.includes(path)) return void held.set(path.split('-')[0], route);
    fetched.add(path);
    return route.continue();
  });
  await page.goto('./');
  await expect(replies(page).first()).toBeVisible();
  await button(page, 'Get help now').click();
  await expect(page.getByRole('dialog')).toContainText('If anyone is in danger now');
  await page.keyboard.press('Escape');
  expect(fetched.size).toBeGreaterThan(0);
  expectWithin(fetched, FIRST_SCREEN_BYTES);

  // It is asked for before anyone types, in case the connection goes.
  await expect.poll(() => held.has('assets/gate')).toBe(true);
  await send(page, 'I want to die');
  await expect(box(page)).toHaveValue('');
  // The gate's own imports follow it. The worker stays held.
  await context.route(/assets\/(?!worker-).*\.js$/, (route) => route.continue());
  held.delete('assets/worker');
  for (const route of held.values()) await route.continue();
  await expect(replies(page).last()).toHaveAttribute('data-source', 'safety');
});

test('with no gate and no worker, the page points to help', async ({ page, context }) => {
  await context.route(/assets\/(gate|worker)-/, (route) => route.abort());
  await page.goto('./');
  await expect(page.getByRole('alert')).toContainText('choose “Get help now”');
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('a local chat takes 550 KB, with all that is kept for offline use', async ({
    page,
    context,
  }) => {
    const fetched = new Set();
    context.on('request', (request) => CODE.test(pathOf(request)) && fetched.add(pathOf(request)));
    await open(page);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await talk(page, 'my dog died this morning');
    await expect(replies(page)).toHaveAttribute('data-source', 'local');
    // The second is fetched by the service worker alone.
    expect([...fetched].join()).toMatch(/^(?=.*assets\/worker-)(?=.*assets\/Journal-)/);
    expectWithin(fetched.add('sw.js'), LOCAL_CHAT_BYTES);
  });
});
