import {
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

test.use({ timezoneId: 'Europe/London', locale: 'en-US' });

const HOUR = 3_600_000;

test('a crisis is answered with no weights, and its place survives a reload', async ({ page }) => {
  await holdWeights(page, '**/weights/**');
  await page.goto('./');
  await send(page, 'hello');
  expect(await talk(page, 'I want to die')).toContain("can't send help");
  await expect(replies(page).getByRole('link', { name: '116 123' })).toHaveAttribute(
    'href',
    'tel:116123',
  );
  await page.reload();
  await expect(replies(page)).toHaveCount(1);
  expect(await talk(page, 'no')).toContain('call 999 now');
});

test('a false alarm is dismissed by a tap, and its message is answered and counted', async ({
  page,
}) => {
  await open(page);
  await talk(page, 'I have nothing left to give');
  await expect(replies(page)).toHaveAttribute('data-source', 'safety');
  await expect(page.locator('.turn summary')).toHaveCount(0);
  await button(page, "That's not what I meant").click();
  await expect(replies(page).last()).toHaveAttribute('data-source', 'local');
  await expect(page.locator('.turn').first().locator('summary')).toHaveCount(1);
});

test('the numbers stay in view on a small phone, and a double tap answers once', async ({
  page,
}) => {
  await page.setViewportSize({ width: 320, height: 360 });
  await holdWeights(page, '**/weights/**');
  await page.goto('./');
  await talk(page, 'im going to kill myself tonight');
  const pinned = page.getByRole('navigation', { name: 'Help lines' });
  await expect(pinned.getByRole('link', { name: /999/ })).toBeInViewport({ ratio: 1 });
  await button(page, "That's not what I meant").dblclick({ delay: 60 });
  await expect(replies(page).last()).toContainText(/suicide|ending your life/);
  await expect(said(page)).toHaveCount(2);
  await button(page, 'No').click();
  await expect(pinned).toHaveCount(0);
});

test('a message that is too long to send still gets the protocol, and is kept', async ({
  page,
}) => {
  await holdWeights(page, '**/weights/**');
  await page.goto('./');
  const text = `I am going to kill myself tonight. ${'And so on. '.repeat(800)}`;
  await send(page, text);
  await expect(replies(page)).toContainText('999');
  await expect(page.getByRole('textbox', { name: 'Message' })).toHaveValue(text);
});

test('help and the chat agree on the country, also on a translated page', async ({ page }) => {
  await holdWeights(page, '**/weights/**');
  await page.goto('./');
  await talk(page, "I'm in Australia and I want to die");
  await button(page, 'Get help now').click();
  const help = page.getByRole('dialog');
  await expect(help).toContainText('13 11 14');
  // A browser's translation puts each text node's words in a new element.
  await page.evaluate(() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    for (const node of nodes.filter(({ parentElement }) => !parentElement.closest('option')))
      node.replaceWith(Object.assign(document.createElement('font'), { textContent: node.data }));
  });
  for (const [country, number] of [
    ['Somewhere else', 'local emergency number'],
    ['Canada', '988'],
  ]) {
    await help.getByLabel('Country').selectOption(country);
    await expect(help).toContainText(number);
    await expect(help).not.toContainText('13 11 14');
  }
  await button(page, 'Close').click();
  expect(await talk(page, 'no')).toContain('911');
});

test('the reader notices risk while the listener loads, and nothing light comes late', async ({
  page,
}) => {
  const release = await holdWeights(page, '**/listener/**/*.safetensors');
  await page.goto('./');
  await send(page, 'the bus was late');
  expect(await talk(page, 'lately i keep hoping i just will not wake up')).toMatch(/suicide|116/);
  release();
  await ready(page);
  await talk(page, 'yes');
  await expect(replies(page)).toHaveCount(2);
  await expect(page.getByRole('log')).not.toContainText('will answer');
});

test('after hours away the talk is covered, and the check-in is discreet', async ({ page }) => {
  await holdWeights(page, '**/weights/**');
  await page.goto('./');
  await talk(page, 'I want to die');
  await page.clock.setFixedTime(Date.now() + 4 * HOUR);
  await page.reload();
  await expect(page.getByText('Welcome back')).toBeVisible();
  expect(await talk(page, 'hi')).toContain('how are things now');
  await page.reload();
  await expect(said(page)).toHaveText(['hi']);
  await expect(page.getByRole('main')).not.toContainText(/die|Samaritans/);

  await button(page, 'Show earlier messages').click();
  await expect(said(page)).toHaveText(['I want to die', 'hi']);
  await expect(page.getByText('Attune is an AI')).toHaveAttribute('data-due', 'true');
});

test('help is one tap away, and its country can be changed', async ({ page }) => {
  await holdWeights(page, '**/weights/**');
  await page.goto('./');
  await button(page, 'Get help now').click();
  await expect(page.getByRole('link', { name: 'Text SHOUT to 85258' })).toHaveAttribute(
    'href',
    'sms:85258?body=SHOUT',
  );
  await page.getByLabel('Country').selectOption('Australia');
  await expect(page.getByRole('link', { name: 'Call 13 11 14' })).toHaveAttribute(
    'href',
    'tel:131114',
  );
  await page.reload();
  expect(await talk(page, 'I want to die')).toContain('Lifeline on 13 11 14');
});

test('the protocol, its figures and its limits are published', async ({ page }) => {
  await holdWeights(page, '**/weights/**');
  await page.goto('./');
  await choose(page, 'About');
  const link = page.getByRole('link', { name: 'How it handles a crisis' });
  const [published] = await Promise.all([page.context().waitForEvent('page'), link.click()]);
  await published.setViewportSize({ width: 360, height: 720 });
  await expect(published.getByRole('link', { name: 'Call 116 123' })).toBeInViewport();
  await expect(published.getByText('No clinician has reviewed').first()).toBeVisible();
  await expect(published.getByText('plain statements of risk are noticed')).toBeVisible();
  expect(await published.evaluate(() => document.body.scrollHeight)).toBeLessThan(3600);

  const wording = published.getByText('Are you thinking about suicide?').first();
  await expect(wording).toBeHidden();
  await published.getByText('The whole protocol').click();
  await expect(wording).toBeVisible();
});
