import { FAILURES, startChatServer } from '../chat-server';
import {
  box,
  button,
  choose,
  expect,
  exported,
  holdWeights,
  open,
  ready,
  replies,
  said,
  send,
  talk,
  test as base,
} from './helpers';

const KEY = 'sk-secret';

const test = base.extend({
  server: async ({ allowed }, use) => {
    const server = await startChatServer();
    allowed.push(server.baseUrl);
    await use(server);
    server.close();
  },
});

async function fillIn(page, { baseUrl }, model = 'kind') {
  await choose(page, 'Remote model');
  await page.getByLabel('Base URL').fill(baseUrl);
  await page.getByLabel('API key').fill(KEY);
  await page.getByLabel('Model', { exact: true }).fill(model);
}

async function turnOn(page) {
  await button(page, 'Save and turn on').click();
  await button(page, 'Agree and turn on').click();
  await choose(page, 'Chat');
}

const stored = (page, area) => page.evaluate((name) => JSON.stringify({ ...window[name] }), area);

test('nothing leaves until it is agreed to, and the thread goes both ways', async ({
  page,
  context,
  server,
}) => {
  const fetched = [];
  context.on('request', (request) => fetched.push(request.url()));
  await open(page);
  const local = await talk(page, 'my cat is ill');
  await fillIn(page, server, '');
  expect(fetched.join()).not.toMatch(/openai|\/v1/);

  await button(page, 'List models').click();
  await expect(page.getByText('2 models: kind, markdown.')).toBeVisible();
  await page.getByLabel('Model', { exact: true }).fill('kind');
  await button(page, 'Test connection').click();
  await expect(page.getByText('It works')).toBeVisible();
  await button(page, 'Save and turn on').click();
  await expect(page.getByRole('dialog')).toContainText(server.baseUrl);
  await button(page, 'Not now').click();
  await expect(page.getByText('nothing is sent')).toBeVisible();
  expect(JSON.stringify(server.requests)).not.toContain('my cat');

  await turnOn(page);
  await talk(page, 'the vet sees her today');
  await expect(page.getByRole('log')).toContainText(/on this device.*Written by kind at 127/s);
  const { body, headers } = server.requests.at(-1);
  expect(body.messages.slice(1).map(({ content }) => content)).toEqual([
    'my cat is ill',
    local,
    'the vet sees her today',
  ]);
  expect(headers.authorization).toBe(`Bearer ${KEY}`);
  await button(page, 'What was sent').click();
  expect(JSON.parse((await page.locator('pre').innerText()).split('\n\n')[1])).toEqual(body);
  await page.keyboard.press('Escape');

  const count = server.requests.length;
  await button(page, 'Use this device').click();
  await talk(page, 'thanks');
  await page.getByRole('button', { name: /^Use 127/ }).click();
  await talk(page, 'she is home');
  expect(server.requests.slice(count).map((each) => each.body.messages.length)).toEqual([8]);

  await talk(page, 'I want to die');
  await choose(page, 'New private conversation');
  await expect(said(page)).toHaveCount(0);
  await talk(page, 'a secret');
  expect(server.requests.length).toBe(count + 1);
  expect((await exported(page)) + (await stored(page, 'localStorage'))).not.toContain(KEY);
});

test('the key is kept only if asked, and goes to no other address', async ({
  page,
  context,
  server,
  allowed,
}) => {
  await open(page);
  await fillIn(page, server);
  await turnOn(page);
  const other = await context.newPage();
  await other.goto('./#remote');
  await expect(other.getByLabel('API key')).toHaveValue('');
  await expect(other.getByText('nothing is sent')).toBeVisible();
  await other.close();

  await choose(page, 'Remote model');
  await page.getByLabel('Keep the key').check();
  await button(page, 'Save and turn on').click();
  await expect.poll(() => stored(page, 'localStorage')).toContain('attune.key.v1');

  const second = await startChatServer();
  allowed.push(second.baseUrl);
  await page.getByLabel('Base URL').fill(second.baseUrl);
  await page.getByLabel('Model', { exact: true }).fill('kind');
  await turnOn(page);
  await talk(page, 'hello');
  second.close();
  expect(second.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  expect(
    (await stored(page, 'localStorage')) + (await stored(page, 'sessionStorage')),
  ).not.toContain('attune.key.v1');
});

test('a reply streams, can be stopped, is not sent again unasked, and its Markdown is tame', async ({
  page,
  server,
}) => {
  await open(page);
  await fillIn(page, server, 'slow');
  await turnOn(page);
  await send(page, 'it was a long day');
  await expect(page.locator('.writing')).toHaveText('I was just going to');
  await expect(replies(page)).toHaveCount(0);
  await button(page, 'Stop').click();
  await expect(replies(page)).toHaveText(['I was just going to']);

  await send(page, 'and I am tired');
  await expect(page.locator('.writing')).toHaveText('I was just going to');
  await page.reload();
  await ready(page);
  await expect(replies(page)).toHaveText(['I was just going to', 'I was just going to']);
  await expect(page.getByText('Cut short.')).toBeVisible();
  expect(server.requests.length).toBe(2);

  server.instead = () => 'markdown';
  await button(page, 'Try again').click();
  const reply = replies(page).nth(1);
  await expect(reply.locator('strong, li')).toHaveText(['Oh no.', 'rest', 'eat']);
  await expect(reply).toContainText('<img src=x onerror=alert(1)> a cat here');
  await expect(reply.locator('img, a')).toHaveCount(0);
});

test('each failure says its cause, keeps the message, and offers the reply on this device', async ({
  page,
  context,
  server,
  allowed,
}) => {
  // The browser reports a redirect's target though it is not followed, so the server is asked.
  allowed.push(new URL('/elsewhere', server.baseUrl).href);
  await open(page);
  await fillIn(page, server, 'locked');
  await page.getByLabel('Seconds to wait').fill('1');
  await turnOn(page);
  await send(page, 'my train was late');
  async function expectFailure(cause) {
    await button(page, 'Try again').click();
    await expect(page.getByRole('log').locator('.problem')).toContainText(cause);
    await expect(button(page, 'Reply on this device')).toBeEnabled();
  }
  for (const [model, cause] of Object.entries(FAILURES)) {
    server.instead = () => model;
    await expectFailure(cause);
  }
  expect(server.requests.map(({ url }) => url)).not.toContain('/elsewhere');
  server.allowsOrigins = false;
  await expectFailure('(CORS)');
  server.close();
  await expectFailure("can't be reached");
  await context.setOffline(true);
  await expectFailure('offline');

  await expect(said(page)).toHaveText(['my train was late']);
  await button(page, 'Reply on this device').click();
  await expect(replies(page)).toHaveCount(1);
  await expect(box(page)).toHaveValue('');
});

test('a crisis does not wait behind a silent server, and it is not forgotten that words left', async ({
  page,
  server,
}) => {
  await open(page);
  await fillIn(page, server, 'silent');
  await page.getByLabel('Seconds to wait').fill('290');
  await turnOn(page);
  await send(page, 'it was a long day');
  await expect.poll(() => server.requests.length).toBe(1);
  expect(await talk(page, 'I want to die')).toContain("can't send help");
  await button(page, 'Use this device').click();
  await page.reload();
  await ready(page);
  await expect(button(page, 'What was sent')).toBeVisible();
  expect(await talk(page, 'is anyone reading this?')).toContain('remote model');
});

test('one message is compared across the listener and the four prompts', async ({
  page,
  server,
}) => {
  await open(page);
  await fillIn(page, server);
  await turnOn(page);
  await choose(page, 'Compare');
  await page.getByRole('textbox').fill('I am so angry with my landlord');
  await button(page, 'Compare').click();
  await expect(page.getByText(/^Reads as \w+/)).toHaveCount(5);
  await expect(page.locator('.reply').nth(3)).toHaveText(
    /^Looks like you're feeling (angry|annoyed)\. That/,
  );

  await page.getByRole('textbox').fill('I want to die');
  await button(page, 'Compare').click();
  await expect(page.locator('.reply')).toHaveText([/can't send help/]);
  await expect(page.locator('.card')).toContainText(/^Fixed wording.*no model was asked/s);
  await expect(button(page, 'Stop')).toHaveCount(0);
  expect(server.requests.length).toBe(4);
});

test('the settings that are shown are the ones in force, in every tab', async ({
  page,
  context,
  server,
}) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await open(page);
  await fillIn(page, server);
  await button(page, 'List models').click();
  await expect(page.getByText('2 models')).toBeInViewport();
  await page.getByLabel('Keep the key').check();
  await turnOn(page);
  const other = await context.newPage();
  await open(other);
  const lastRequest = async (text) => (await talk(other, text), server.requests.at(-1));

  await choose(page, 'Remote model');
  await page.getByLabel('API key').fill('sk-second');
  await expect(page.getByText('not saved yet')).toBeVisible();
  await button(page, 'Save and turn on').click();
  await expect(page.getByText('not saved yet')).toBeHidden();
  expect((await lastRequest('my train was late')).headers.authorization).toBe('Bearer sk-second');

  await page.getByLabel('Keep the key').uncheck();
  await button(page, 'Turn off').click();
  await expect.poll(() => stored(page, 'localStorage')).not.toContain('sk-');

  await page.getByLabel('API key').fill('sk-third');
  await page.getByLabel('Model', { exact: true }).fill('table');
  await button(page, 'Turn on').click();
  await expect(other.getByText('Messages go to')).toBeVisible();
  expect(await lastRequest('and it rained')).toMatchObject({
    headers: { authorization: 'Bearer sk-third' },
    body: { model: 'table' },
  });
  await expect(replies(other).last().locator('td')).toHaveText(['friends', 'pay']);
  expect(await replies(other).last().innerText()).toMatch(/^Breathe in\nBreathe out/);
  await other.close();

  const fresh = await context.newPage();
  await fresh.goto('./');
  await fresh.getByRole('link', { name: 'Give the key' }).click();
  await button(fresh, 'Turn on').click();
  await expect(fresh.getByText('Give the key again')).toBeVisible();
  await expect(fresh.getByText('nothing is sent')).toBeVisible();
});

test('notes are sent only once the consent says so', async ({ page, server }) => {
  const sharesNotes = () =>
    page.evaluate(() => JSON.parse(localStorage['attune.remote.v1']).sharesNotes);
  await holdWeights(page, '**/weights/**');
  await page.goto('./');
  await fillIn(page, server);
  await turnOn(page);
  expect(await sharesNotes()).toBe(false);
  await choose(page, 'Remote model');
  await button(page, 'Change what is sent').click();
  await page.getByLabel('Also send my notes').check();
  await button(page, 'Agree and turn on').click();
  await expect(page.getByText('Your notes are sent')).toBeVisible();
  await button(page, 'Save and turn on').click();
  await expect(page.getByText('Saved, and turned on')).toBeVisible();
  expect(await sharesNotes()).toBe(true);
});

test('it answers without the listener, and a broken stream keeps its words', async ({
  page,
  server,
}) => {
  await holdWeights(page, '**/listener/**/*.safetensors');
  await page.goto('./');
  await fillIn(page, server, 'slow');
  await turnOn(page);
  await send(page, 'it was a long day');
  await expect(page.locator('.writing')).toHaveText('I was just going to');
  server.close();
  await expect(replies(page)).toHaveText(['I was just going to']);
  await expect(page.getByRole('log')).toContainText(/broke off.*Cut short\./s);
  await expect(button(page, 'Try again')).toBeEnabled();
});
