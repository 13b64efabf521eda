import { readdirSync, readFileSync } from 'node:fs';
import {
  box,
  button,
  choose,
  expect,
  holdWeights,
  open,
  ready,
  replies,
  said,
  send,
  talk,
  test,
} from './helpers';

test('a message sent while the models load is kept, and answered when they are ready', async ({
  page,
}) => {
  const release = await holdWeights(page, '**/listener/**/*.safetensors');
  await page.goto('./');
  await send(page, 'I passed my exam');
  await expect(page.getByRole('log')).toContainText(/will answer when it is ready \(.*left\)/);
  await page.reload();
  await expect(said(page)).toHaveText(['I passed my exam']);
  await expect(page.getByRole('progressbar')).toBeVisible();
  release();
  await expect(replies(page)).toHaveCount(1);
});

test('a web page in place of a shard is explained, and loading again works', async ({
  page,
  context,
}) => {
  await context.route('**/reader/00-*', (route) =>
    route.fulfill({ body: '<!doctype html>Sign in' }),
  );
  await page.goto('./');
  await expect(page.getByRole('alert')).toContainText('A web page came in place of');
  await context.unrouteAll();
  await button(page, 'Load again').click();
  await ready(page);
});

test('stop, send straight after, try again, start anew and go back', async ({ page }) => {
  await open(page);
  await send(page, 'The move has been a lot of work and I am worn out. '.repeat(60));
  await button(page, 'Stop').click();
  const reply = await talk(page, 'my sister helped though');
  await expect(page.getByRole('log')).toContainText('Stopped.');
  await expect(replies(page)).toHaveCount(1);

  await button(page, 'Try again').click();
  await expect(replies(page)).not.toHaveText(reply);

  await button(page, 'New conversation').click();
  await expect(said(page)).toHaveCount(0);
  await page.reload();
  await choose(page, 'Conversations');
  await page
    .getByRole('main')
    .getByRole('link', { name: /^The move has/ })
    .click();
  await expect(said(page)).toHaveCount(2);
});

test('a tap shows three feelings, and a correction steers the reply and is kept', async ({
  page,
}) => {
  await open(page);
  const before = await talk(page, 'I am so excited that my brother is moving back home');
  await page.locator('summary').click();
  await expect(page.locator('.guesses [aria-pressed]')).toHaveText(Array(3).fill(/^\w+?\d+%$/));
  await button(page, 'Another feeling').click();
  await button(page, 'anxious').click();
  await expect(replies(page)).not.toHaveText(before);
  await page.locator('.guesses').getByRole('button').first().click();
  await expect(page.locator('summary')).toHaveText(/You feel anxious and \w+/);
  await page.reload();
  await expect(page.locator('summary')).toHaveText(/You feel anxious and \w+/);
});

test('the text box sends only what is meant', async ({ page }) => {
  await open(page);
  await send(page, '  \n ');
  await box(page).fill('にほ');
  await box(page).dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await expect(box(page)).toHaveValue('にほ');
  await send(page, 'x'.repeat(8001));
  await expect(page.getByRole('alert')).toContainText('the limit is 8,000');
  await expect(box(page)).toHaveValue('x'.repeat(8001));
  await expect(said(page)).toHaveCount(0);

  const texts = [
    '😭',
    '🦆',
    'مرحبا بك',
    'Zoë said <img src=x onerror=alert(1)> </s>',
    'y'.repeat(8000),
  ];
  for (const text of texts) await talk(page, text);
  await expect(said(page)).toHaveText(texts);
});

test('the view follows the reply unless the person has scrolled up', async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 480 });
  const release = await holdWeights(page);
  await page.goto('./');
  const view = page.getByRole('main');
  const below = () =>
    view.evaluate((main) => main.scrollHeight - main.scrollTop - main.clientHeight);
  await send(page, 'It was a long day at work. '.repeat(30));
  await expect.poll(() => view.evaluate((main) => main.scrollTop)).toBeGreaterThan(0);
  await view.evaluate((main) => main.scrollTo(0, 0));
  release();
  await expect(replies(page)).toHaveCount(1);
  expect(await view.evaluate((main) => main.scrollTop)).toBe(0);

  await talk(page, 'but I am home now');
  await expect.poll(below).toBeLessThan(2);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});

test('TensorFlow.js and the kernels are in the workers alone', () => {
  const holding = (text) =>
    readdirSync('dist/assets').filter((name) =>
      readFileSync(`dist/assets/${name}`, 'utf8').includes(text),
    );
  for (const text of ['registerBackend', '@compute'])
    expect(holding(text).map((name) => name.split('-')[0])).toEqual(['worker']);
});
