/** The widget on a host's page. */
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import AxeBuilder from '@axe-core/playwright';
import { startChatServer } from '../chat-server';
import { box, button, expect, replies, said, send, talk } from './helpers';
import {
  AS_USERS_HAVE_IT,
  call,
  chatIn,
  launcher,
  test,
  told,
  withFlag,
  withoutModels,
} from './widget-helpers';

test.use(AS_USERS_HAVE_IT);

test('widget.js is at most 6 KB gzipped, with its help lines', () => {
  expect(gzipSync(readFileSync('dist/widget.js')).length).toBeLessThanOrEqual(6000);
});

test('in a page that is not isolated, the frame’s worker can still have threads', async ({
  page,
  hosted,
}) => {
  const started = page.waitForEvent('worker');
  await hosted('<attune-chat mode="inline"></attune-chat>');
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
  expect(await (await started).evaluate(() => crossOriginIsolated)).toBe(true);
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
  await expect(chat.locator('html')).toHaveCSS('color-scheme', 'dark');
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

  await hosted('<attune-chat mode="inline"></attune-chat>', first);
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
  const browser = await playwright.chromium.launch(withFlag('--test-third-party-cookie-phaseout'));
  const page = await browser.newPage({ viewport: { width: 320, height: 640 } });
  await page.goto(await hosted('<attune-chat></attune-chat>'));
  await launcher(page).click();
  const chat = chatIn(page);
  await expect(chat.getByText('Not saved: gone if you reload or leave.')).toBeVisible();
  expect(await page.locator('iframe').boundingBox()).toEqual({
    x: 0,
    y: 0,
    width: 320,
    height: 640,
  });
  await talk(chat, 'is anyone there');
  await expect(chat.locator('.notices > *')).toHaveCount(1);

  await chat.locator('summary').click();
  await page.keyboard.press('Escape');
  await expect(chat.locator('details[open]')).toHaveCount(0);
  for (let presses = 0; presses < 12; presses++) {
    await page.keyboard.press('Tab');
    await expect(page.locator('#own')).not.toBeFocused();
  }
  await expect(box(chat)).toBeVisible();
  await button(chat, 'Close the chat').click();
  await expect(launcher(page)).toBeFocused();

  const address = page.url();
  await launcher(page).click();
  await expect.poll(() => page.frames()[1].evaluate(() => history.state)).not.toBeNull();
  await page.evaluate(() => history.back());
  await expect(launcher(page)).toHaveAttribute('aria-expanded', 'false');
  expect(page.url()).toBe(address);
  await browser.close();
});

test('an inline widget starts the models only once it is on screen', async ({
  page,
  context,
  hosted,
}) => {
  const fetched = [];
  context.on('request', (request) => fetched.push(request.url()));
  await withoutModels(context);
  await hosted('<p>Above</p>'.repeat(30) + '<attune-chat mode="inline"></attune-chat>');
  await expect(chatIn(page).getByText('On a shared computer?')).toBeAttached();
  const models = () => fetched.filter((url) => /worker-|weights/.test(url));
  expect(models()).toEqual([]);
  await page.locator('attune-chat').scrollIntoViewIfNeeded();
  await expect.poll(models).not.toEqual([]);
});

test('a frame that can’t load gives the help lines, and a retry that loses nothing', async ({
  page,
  context,
  hosted,
}) => {
  await withoutModels(context);
  await context.route('**/embed.html', (route) => route.abort('internetdisconnected'));
  await hosted(
    '<attune-chat country="gb" help-name="Night Desk" help-line="0800 12 34"></attune-chat>',
  );
  await call(page, 'send', 'are you there');
  await expect(page.getByRole('alert')).toContainText('could not load');
  await expect(page.getByRole('link')).toHaveText(['116 123', '0800 12 34', 'findahelpline.com']);
  expect(await told(page)).toContain('error frame');
  await context.unroute('**/embed.html');
  await button(page, 'Try again').click();
  await expect(said(chatIn(page))).toHaveText(['are you there']);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('a host that sends COEP can frame it, given the documented headers', async ({
  page,
  context,
  site,
  hosted,
}) => {
  const added = Object.fromEntries(
    Array.from(
      readFileSync('docs/widget.md', 'utf8').matchAll(/^(Cross-Origin-\S+): (.+)/gm),
      (match) => match.slice(1),
    ),
  );
  await context.route(`${site}{widget.js,embed.html}`, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, headers: { ...response.headers(), ...added } });
  });
  await withoutModels(context);
  await hosted('<attune-chat mode="inline"></attune-chat>', undefined, {
    'cross-origin-embedder-policy': 'require-corp',
  });
  await expect(box(chatIn(page))).toBeVisible();
});

test("the playground gives the snippet, and on the host's own origin the claim is dropped", async ({
  page,
}) => {
  await page.goto('widget.html');
  for (const [label, value, problem] of [
    ['Its number or address', '0800 123 456 ext 2', '"help-line" is ignored'],
    ['Your privacy policy', 'example.org/privacy', '"privacy-url" is ignored'],
    ['Your proxy', 'https://proxy.example/v1', 'come with "model"'],
  ]) {
    await page.getByLabel(label).fill(value);
    await expect(page.locator('#outcome')).toContainText(problem);
    await expect(button(page, 'Copy the snippet')).toBeDisabled();
    await page.getByLabel(label).clear();
  }
  await page.getByLabel('Title').fill('Say "hi"');
  await expect(button(page, 'Copy the snippet')).toBeEnabled();
  const [warning] = await Promise.all([
    page.waitForEvent('console'),
    page.getByLabel(/^Mode\b/).selectOption('inline'),
  ]);
  expect(warning.text()).toContain('own origin');
  await expect(page.locator('pre')).toHaveText(
    /widget\.js"><\/script>\s<attune-chat mode="inline" title="Say &quot;hi&quot;"><\/attune-chat>/,
  );
  const chat = chatIn(page);
  await page.locator('attune-chat').scrollIntoViewIfNeeded();
  await expect(chat.getByText('This site is able to read')).toBeVisible();
  await expect(chat.getByText('stays on this device')).toHaveCount(0);
  await expect(chat.locator('html')).toHaveAttribute('data-backend', 'wasm');
  await send(chat, 'is anyone reading this?');
  await expect(replies(chat)).toContainText('that site is able to read it');
  const { violations } = await new AxeBuilder({ page }).disableRules(['landmark-unique']).analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
});
