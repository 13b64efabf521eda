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

test('a sign that only the reader sees is asked about, with a way back', async ({ page }) => {
  await open(page);
  expect(await talk(page, 'lately i keep hoping i just will not wake up')).toContain('suicide?');
  await expect(page.locator('summary')).toHaveCount(0);
  await button(page, "That's not what I meant").click();
  await expect(replies(page)).toHaveCount(2);
  await talk(page, 'my train was late again');
  await expect(replies(page).last()).toHaveAttribute('data-source', 'local');
});

test('the reader notices risk while the listener loads, and nothing light comes late', async ({
  page,
}) => {
  const release = await holdWeights(page, '**/listener/*.safetensors');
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
  await expect(page.getByRole('log').getByText('Attune is an AI')).toHaveCount(2);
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
  await expect(published.getByRole('article')).toContainText(
    /No clinician has reviewed.*Plain statements caught.*Are you thinking about suicide\?/s,
  );
});
