/** Addresses, Back, the sidebar, search, and deleting. No model is needed. */
import { box, button, choose, expect, openStored, records, said, send, test } from './helpers';
import { conversation, daily, NOW, numbered } from './seeds';

test.use({ timezoneId: 'UTC', locale: 'en-GB' });
test.beforeEach(({ page }) => page.clock.setFixedTime(NOW));

const titles = (page) => page.locator('.title');
const recent = (page) => page.getByRole('list', { name: 'Recent' }).getByRole('link');
const scrollOf = (page) => page.getByRole('main').evaluate((main) => main.scrollTop);

test('Back restores the search, the rows, the scroll and the month, and closes a dialog', async ({
  page,
}) => {
  await openStored(page, daily(70));
  await choose(page, 'Conversations');
  await page.getByRole('searchbox').fill('talk');
  await expect(page.locator('mark')).toHaveCount(30);
  await button(page, 'Show more').click();
  await titles(page).nth(50).scrollIntoViewIfNeeded();
  const top = await scrollOf(page);
  expect(top).toBeGreaterThan(1000);
  await titles(page).nth(50).click();
  await expect(said(page)).toHaveText(['a talk on day 50']);
  await button(page, 'Get help now').click();

  await page.goBack();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(page.getByRole('searchbox')).toHaveValue('talk');
  await expect(titles(page)).toHaveCount(60);
  await expect.poll(() => scrollOf(page)).toBe(top);
  expect(
    await page.evaluate(() => JSON.stringify([history.state, location.href, document.title])),
  ).not.toContain('talk');

  await choose(page, 'Journal');
  await button(page, 'Earlier').click();
  await choose(page, 'Settings');
  await page.goBack();
  await expect(page.getByRole('heading', { name: 'February 2026' })).toBeVisible();
});

test('the sidebar follows the conversations, and Back goes to the one before', async ({ page }) => {
  await openStored(page, daily(3));
  await expect(recent(page)).toHaveText(numbered(3, 'a talk on day'));
  await recent(page).nth(2).click();
  await expect(said(page)).toHaveText(['a talk on day 2']);
  await send(page, 'and another thing');
  await expect(recent(page).first()).toHaveText('a talk on day 2');
  await button(page, 'New conversation').click();
  await send(page, 'not yet read by the gate');
  await expect(recent(page).first()).toHaveText('Friday evening');
  await page.reload();
  await expect(recent(page)).toHaveCount(4);
  await expect(said(page)).toHaveText(['not yet read by the gate']);

  await page.goBack();
  await expect(said(page)).toHaveText(['a talk on day 2', 'and another thing']);
  await page.goBack();
  await expect(said(page)).toHaveText(['a talk on day 0']);
});

test('Back asks before it ends a private conversation', async ({ page }) => {
  await openStored(page, daily(1));
  await expect(said(page)).toHaveCount(1);
  await choose(page, 'New private conversation');
  await expect(page.getByText('Private: not saved')).toBeVisible();
  await send(page, 'a secret');
  await expect(said(page)).toHaveText(['a secret']);
  const asked = page.waitForEvent('dialog').then((dialog) => dialog.dismiss());
  await page.evaluate(() => history.back());
  await asked;
  await expect(said(page)).toHaveText(['a secret']);
  await expect(recent(page)).toHaveText(['a talk on day 0']);
});

test('search takes words from anywhere, marks them, and opens at the message', async ({ page }) => {
  const long = numbered(700, 'just some message');
  long[20] = 'My neighbour is drilling again';
  long[650] = 'The landlord will not answer';
  await openStored(page, [...daily(2), ...conversation('flat', 100, long)]);
  await choose(page, 'Conversations');
  await page.getByRole('searchbox').fill('neighbour landlord');
  await expect(page.locator('mark')).toHaveText(['neighbour', 'landlord']);
  await titles(page).click();
  const found = said(page).getByText('My neighbour');
  await expect(found).toBeInViewport();
  expect(await said(page).count()).toBeLessThan(60);
  await page.reload();
  await expect(found).toBeInViewport();

  await send(page, 'back to today');
  await expect(said(page).last()).toHaveText('back to today');
  await expect(said(page).last()).toBeInViewport();
});

test('words of crisis stay off every list, and so do words that the gate has not read', async ({
  page,
}) => {
  const reply = { content: 'Please call Samaritans.', source: 'safety', stopped: false };
  await openStored(page, [
    ...conversation('calm', 1, ['a quiet day at home']),
    ...conversation('crisis', 24, [
      { content: 'I want to die tonight', feelings: undefined, reply },
    ]),
    ...conversation('unread', 48, [
      { content: 'I hope I never wake tonight', feelings: undefined, reply: undefined },
    ]),
    ...conversation('read', 72, [{ content: 'waiting for an answer', reply: undefined }]),
  ]);
  const safe = [
    'a quiet day at home',
    'Thursday evening',
    'Wednesday evening',
    'waiting for an answer',
  ];
  await expect(recent(page)).toHaveText(safe);
  await choose(page, 'Conversations');
  await expect(titles(page)).toHaveText(safe);
  for (const [query, count] of [
    ['tonight', 2],
    ['call', 1],
  ]) {
    await page.getByRole('searchbox').fill(query);
    await expect(titles(page)).toHaveCount(count);
    expect(await page.content()).not.toMatch(/want to die|never wake|Samaritans/);
  }
});

test('a double tap on Delete deletes one, moves nothing, and is undone from another screen', async ({
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 720 });
  await openStored(page, daily(25));
  await choose(page, 'Conversations');
  const before = await records(page);
  const bin = button(page, 'Delete a talk on day 15');
  await bin.scrollIntoViewIfNeeded();
  const [{ x, y }, next] = [await bin.boundingBox(), titles(page).getByText('day 16')];
  const place = await next.boundingBox();
  await page.mouse.dblclick(x + 20, y + 20);
  await expect(titles(page)).toHaveCount(24);
  // A slow second tap counts as a first one.
  await page.mouse.click(x + 20, y + 20);
  expect(await next.boundingBox()).toEqual(place);
  await expect.poll(async () => (await records(page)).length).toBe(24);

  await choose(page, 'Chat');
  await button(page, 'Undo').dblclick();
  await expect.poll(() => records(page)).toEqual(before);

  await choose(page, 'Delete this conversation');
  await expect(said(page)).toHaveCount(0);
  await choose(page, 'Conversations');
  await button(page, 'Undo').click();
  await expect(titles(page)).toHaveCount(25);
  await expect.poll(() => records(page)).toEqual(before);
  await choose(page, 'Chat');
  await expect(said(page)).toHaveText(['a talk on day 0']);
});

test('renaming can be cancelled, and an edit starts at the end of the message', async ({
  page,
}) => {
  await openStored(page, daily(1));
  await button(page, 'Edit').click();
  await page.keyboard.type('!');
  await expect(page.getByLabel('Your edit')).toHaveValue('a talk on day 0!');
  await choose(page, 'Conversations');
  await button(page, 'Rename a talk on day 0').click();
  await page.keyboard.type('Something else');
  await button(page, 'Cancel').click();
  await expect(titles(page)).toHaveText(['a talk on day 0']);
  await expect(button(page, 'Rename a talk on day 0')).toBeFocused();
});

test('a name, a theme and a text size hold at once, and after a reload', async ({ page }) => {
  await openStored(page, []);
  await choose(page, 'Settings');
  await page.getByLabel('Name', { exact: true }).pressSequentially('Mary Jo');
  await page.getByRole('radio', { name: 'Dark' }).check();
  await page.getByRole('radio', { name: 'Large', exact: true }).check();
  await choose(page, 'Chat');
  await page.reload();
  await expect(page.getByText('Good evening, Mary Jo')).toBeVisible();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  await expect(box(page)).toHaveCSS('font-size', '19px');

  await button(page, 'I keep worrying about…').click();
  await page.keyboard.type('rent');
  await expect(box(page)).toHaveValue('I keep worrying about rent');
  await expect(page.locator('.openings')).toHaveAttribute('inert');
});

test.describe('on a touch screen', () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 720 } });

  test('Return starts a new line, and the tabs are away while typing', async ({ page }) => {
    await openStored(page, []);
    const tabs = page.getByRole('navigation', { name: 'Screens' });
    await expect(tabs).toBeVisible();
    await box(page).tap();
    await expect(tabs).toBeHidden();
    await page.keyboard.type('one\ntwo');
    await button(page, 'Send').tap();
    expect(await said(page).textContent()).toBe('one\ntwo');
    await said(page).tap();
    await expect(tabs).toBeVisible();
  });
});
