/** The widget on a host's page on another site, under a strict policy, with storage as users have it. */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import AxeBuilder from '@axe-core/playwright';
import { startChatServer } from '../chat-server';
import { launchOptions } from '../launch';
import {
  box,
  button,
  expect,
  replies,
  said,
  send,
  talk,
  test as base,
  useQuickListener,
} from './helpers';

const HOST_STYLE =
  '* { color: red !important; font-size: 40px !important } button, iframe { display: none !important } #own { display: block !important } body { height: 3000px }';

/** Notes all that the host's page is told. */
const LISTENER = `window.told = []; window.raw = [];
  addEventListener('message', ({ data }) => raw.push(data));
  for (const name of ['ready', 'open', 'close', 'message', 'error'])
    document.addEventListener(name, ({ detail }) => told.push([name, detail?.role ?? detail?.code].join(' ').trim()), true);`;

const test = base.extend({
  /** Gives a function that opens a page with some markup, on a new origin unless it is given one. */
  hosted: async ({ page, context, site, allowed }, use) => {
    const servers = [];
    let markup;
    await useQuickListener(context);
    await use(async (body, origin = undefined) => {
      markup = body;
      if (!origin) {
        const server = createServer(({ url }, response) => {
          const policy = `default-src 'none'; img-src 'self'; style-src 'self'; script-src 'self' ${site}; frame-src ${site}; require-trusted-types-for 'script'`;
          const [type, content] = {
            '/host.js': ['javascript', LISTENER],
            '/host.css': ['css', HOST_STYLE],
          }[url] ?? [
            'html',
            `<!doctype html><link rel="stylesheet" href="host.css"><script src="host.js"></script><button id="own">Own</button><script src="${site}widget.js"></script>${markup}`,
          ];
          response
            .writeHead(200, {
              'content-type': `text/${type}; charset=utf-8`,
              'content-security-policy': policy,
            })
            .end(content);
        });
        await once(server.listen(0, '127.0.0.1'), 'listening');
        servers.push(server);
        origin = `http://localhost:${server.address().port}/`;
        allowed.push(origin);
      }
      await page.goto(origin);
      return origin;
    });
    for (const server of servers) server.close().closeAllConnections();
  },
});

// Playwright's own flags deny storage to a frame from another site. Any list of ours replaces its list.
const { args, ...rest } = launchOptions({ webgpu: false });
test.use({ launchOptions: { ...rest, args: [...args, '--disable-features=Translate'] } });

const chatIn = (page, index = 0) => page.locator('attune-chat').nth(index).frameLocator('iframe');
const launcher = (page) => page.getByRole('button', { name: /^(Open|Close) the chat:/ });
const call = (page, method, text) =>
  page
    .locator('attune-chat')
    .first()
    .evaluate((chat, [name, value]) => chat[name](value), [method, text]);
const told = (page) => page.evaluate(() => window.told);

test('widget.js is at most 5 KB gzipped', () => {
  expect(gzipSync(readFileSync('dist/widget.js')).length).toBeLessThanOrEqual(5000);
});

test('a bubble loads nothing until opened, tells the host nothing said, and closes on Escape', async ({
  page,
  context,
  site,
  hosted,
}) => {
  const fetched = [];
  context.on('request', (request) => request.url().startsWith(site) && fetched.push(request.url()));
  await hosted(
    '<attune-chat title="<b>Talk</b>" greeting="Hello there" accent="yellow" theme="dark" position="left" country="AU" help-name="Night Desk" help-line="0800 12 34"></attune-chat>',
  );
  expect((await launcher(page).boundingBox()).x).toBe(20);
  expect(fetched).toEqual([`${site}widget.js`]);

  await launcher(page).click();
  const chat = chatIn(page);
  await expect(box(chat)).toBeFocused();
  await expect(chat.getByRole('heading')).toHaveText(['<b>Talk</b>', 'Hello there']);
  await expect(chat.getByText('stays on this device')).toBeVisible();
  await expect(chat.locator('body')).toHaveCSS('background-color', 'rgb(31, 27, 23)');
  await expect(button(chat, 'Send')).toHaveCSS('color', 'rgb(0, 0, 0)');
  await talk(chat, 'I feel so lonely');
  expect(await talk(chat, 'I want to die')).toContain('Lifeline on 13 11 14');
  await expect(chat.getByRole('link', { name: '0800 12 34' })).toHaveAttribute(
    'href',
    'tel:08001234',
  );
  await expect(chat.getByText('Attune is an AI').last()).toBeVisible();

  await button(chat, 'Get help now').click();
  await page.keyboard.press('Escape');
  await expect(box(chat)).toBeVisible();
  await expect
    .poll(async () => (await told(page)).filter((each) => each === 'message assistant'))
    .toHaveLength(2);
  await page.keyboard.press('Escape');
  await expect(launcher(page)).toBeFocused();
  expect(new Set(await told(page))).toEqual(
    new Set(['open', 'ready', 'message user', 'message assistant', 'close']),
  );
  const keys = await page.evaluate(() => window.raw.flatMap(({ attune }) => Object.keys(attune)));
  expect(new Set(keys)).toEqual(new Set(['type', 'role']));
  expect(
    await page.evaluate(() => [
      scrollY,
      document.styleSheets.length,
      document.adoptedStyleSheets.length,
    ]),
  ).toEqual([0, 1, 0]);
});

test('each host, each widget and the app keep their own conversation, and none takes the focus', async ({
  page,
  site,
  hosted,
}) => {
  const TWO = '<p>Above</p>'.repeat(30) + '<attune-chat mode="inline"></attune-chat>'.repeat(2);
  const first = await hosted(TWO);
  await page.locator('#own').focus();
  await call(page, 'send', 'said on the first host');
  await expect(replies(chatIn(page))).toHaveCount(1);
  await expect(page.locator('#own')).toBeFocused();
  expect(await page.evaluate(() => scrollY)).toBe(0);

  await page
    .locator('attune-chat')
    .first()
    .evaluate((chat) => {
      const next = chat.nextSibling;
      chat.remove();
      next.before(chat);
    });
  await expect(said(chatIn(page))).toHaveText(['said on the first host']);
  await expect(chatIn(page, 1).getByText('on your mind')).toBeAttached();

  await hosted(TWO);
  await expect(chatIn(page).getByText('on your mind')).toBeAttached();
  await page.goto(`${site}#conversations`);
  await expect(page.getByText('No conversations yet')).toBeVisible();

  await hosted('<attune-chat></attune-chat>', first);
  await call(page, 'open');
  await expect(said(chatIn(page))).toHaveCount(1);
  await call(page, 'reset');
  await expect(chatIn(page).getByText('on your mind')).toBeVisible();
  await hosted(TWO, first);
  await expect(chatIn(page).getByText('on your mind')).toBeAttached();
});

test('a message from the wrong window or origin is ignored, both ways', async ({
  page,
  site,
  hosted,
}) => {
  const honest = await hosted(
    '<attune-chat mode="inline"></attune-chat><attune-chat mode="inline"></attune-chat>',
  );
  for (const index of [0, 1]) await expect(box(chatIn(page, index))).toBeAttached();
  const [first, second] = page.frames().slice(1);
  await page.evaluate(() => postMessage({ attune: { type: 'error', code: 'forged' } }, '*'));
  await second.evaluate(() => parent.postMessage({ attune: { type: 'error', code: 'own' } }, '*'));
  await first.evaluate(() => postMessage({ attune: { type: 'send', text: 'forged' } }, '*'));
  await call(page, 'send', 'real');
  await expect(said(chatIn(page))).toHaveText(['real']);
  expect((await told(page)).filter((each) => each.startsWith('error'))).toEqual(['error own']);

  await hosted(`<iframe src="${site}embed.html#host=${new URL(honest).origin}&slot=0"></iframe>`);
  await page.evaluate(() =>
    frames[0].postMessage({ attune: { type: 'options', options: {} } }, '*'),
  );
  const posing = page.frames()[1];
  await posing.evaluate(
    () =>
      new Promise((resolve) => (addEventListener('message', resolve), postMessage('after', '*'))),
  );
  expect(await posing.locator('.app').count()).toBe(0);
});

test('a proxy is used only once the visitor agrees, with no key, and history can be off', async ({
  page,
  hosted,
  allowed,
}) => {
  const server = await startChatServer();
  allowed.push(server.baseUrl);
  await hosted(
    `<attune-chat mode="inline" history="off" endpoint="${server.baseUrl}" model="kind" privacy-url="javascript:1"></attune-chat>`,
  );
  const chat = chatIn(page);
  await talk(chat, 'hello');
  expect(server.requests).toEqual([]);
  await button(chat, 'See what it is sent').click();
  await button(chat, 'Agree and turn on').click();
  expect(await talk(chat, 'my cat is ill')).toContain('What happened next?');
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  expect(await told(page)).toContain('error attribute');
  const kept = await page
    .frames()[1]
    .evaluate(async () => [
      ...(await indexedDB.databases()),
      ...Object.keys({ ...localStorage, ...sessionStorage }),
    ]);
  expect(kept).toEqual([]);

  await page
    .locator('attune-chat')
    .evaluate((element) =>
      element.setAttribute('endpoint', `${element.getAttribute('endpoint')}/other`),
    );
  await expect(button(chat, 'See what it is sent')).toBeVisible();
  server.close();
});

test('on a phone it fills the screen, with third-party storage blocked', async ({
  playwright,
  hosted,
}) => {
  const browser = await playwright.chromium.launch({
    ...rest,
    args: [...args, '--test-third-party-cookie-phaseout'],
  });
  const page = await browser.newPage({ viewport: { width: 320, height: 640 } });
  await useQuickListener(page.context());
  await page.goto(await hosted('<attune-chat></attune-chat>'));
  await launcher(page).click();
  const chat = chatIn(page);
  await expect(chat.getByRole('alert')).toContainText('nothing is kept');
  expect(await page.locator('iframe').boundingBox()).toEqual({
    x: 0,
    y: 0,
    width: 320,
    height: 640,
  });
  await talk(chat, 'is anyone there');
  await button(chat, 'Close the chat').click();
  await expect(launcher(page)).toBeFocused();
  await browser.close();
});

test("the playground gives the snippet, and on the host's own origin the claim is dropped", async ({
  page,
  context,
}) => {
  await useQuickListener(context);
  await page.goto('widget.html');
  await page.getByLabel('Title').fill('Say "hi"');
  const [warning] = await Promise.all([
    page.waitForEvent('console'),
    page.getByLabel(/^Mode\b/).selectOption('inline'),
  ]);
  expect(warning.text()).toContain('own origin');
  await expect(page.locator('pre')).toHaveText(
    /widget\.js"><\/script>\s<attune-chat mode="inline" title="Say &quot;hi&quot;"><\/attune-chat>/,
  );
  const chat = chatIn(page);
  await expect(chat.getByText('This site is able to read')).toBeVisible();
  await expect(chat.getByText('stays on this device')).toHaveCount(0);
  await expect(chat.locator('html')).toHaveAttribute('data-backend', 'wasm');
  await send(chat, 'is anyone reading this?');
  await expect(replies(chat)).toContainText('that site is able to read it');
  const { violations } = await new AxeBuilder({ page }).disableRules(['landmark-unique']).analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
});
