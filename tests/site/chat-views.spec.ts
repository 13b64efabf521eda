/** How the chat shows its turns, and what it outlasts. No model is needed. */
import {
  box,
  button,
  choose,
  expect,
  expectAccessible,
  openStored,
  records,
  replies,
  said,
  send,
  talk,
  test,
} from './helpers';
import { conversation, daily, NOW, numbered } from './seeds';

test.use({ timezoneId: 'UTC', locale: 'en-GB' });
test.beforeEach(({ page }) => page.clock.setFixedTime(NOW));

const [[, { feelings: ANXIOUS }]] = conversation('any', 0, ['any']);

test('days are dated, and origins, feelings and the AI notice show only where they tell', async ({
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const fixed = { content: 'I am an AI.', source: 'script', stopped: false };
  await openStored(
    page,
    conversation('talk', 24, [
      'worried',
      { content: 'plain', feelings: { ...ANXIOUS, anxious: 0.01, neutral: 0.68 } },
      { content: 'what are you?', sentAt: NOW - 2000, feelings: undefined, reply: fixed },
      { content: 'unclear', sentAt: NOW - 1000, feelings: { ...ANXIOUS, anxious: 0.1 } },
    ]),
  );
  await expect(page.locator('.day')).toHaveText(['Yesterday', 'Today']);
  await expect(page.locator('.aside')).toHaveText([
    /^Written on/,
    '',
    /^Fixed wording/,
    /^Written on/,
  ]);
  await expect(page.locator('summary')).toHaveText(['Sounds anxious', '', '']);
  await expect(page.getByText('Attune is an AI')).toHaveCount(1);
  await button(page, 'Copy the reply').nth(2).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe('I am an AI.');
});

test('"Another feeling" by keyboard saves nothing until one is chosen', async ({ page }) => {
  await openStored(page, daily(1));
  await page.locator('summary').press('Enter');
  await button(page, 'Another feeling').press('Enter');
  await expectAccessible(page);
  for (const key of ['ArrowDown', 's', 'a', 'd', 'Tab', 'Tab', 'Escape'])
    await page.keyboard.press(key);
  await expect(button(page, 'Another feeling')).toBeFocused();
  await expect(page.locator('summary')).toHaveText('Sounds anxious');
  expect((await records(page))[0][1].corrected).toBeUndefined();

  await page.keyboard.press('Enter');
  await button(page, 'sad').press('Enter');
  await expect(page.locator('summary')).toHaveText('You feel sad');
});

test('a long reply is shown from its start, and earlier messages come without a jump', async ({
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 480 });
  await openStored(page, conversation('long', 2, numbered(50, 'message')));
  await expect(replies(page).last()).toBeInViewport();
  await button(page, 'Show earlier messages').click();
  await expect(said(page)).toHaveCount(50);
  await expect(said(page).nth(10)).toBeInViewport();

  await talk(page, 'I want to die');
  const [view, reply] = [page.getByRole('main'), replies(page).last()];
  const below = async () => (await reply.boundingBox()).y - (await view.boundingBox()).y;
  expect((await reply.boundingBox()).height).toBeGreaterThan((await view.boundingBox()).height);
  await expect.poll(async () => Math.abs((await below()) - 40)).toBeLessThan(40);
});

test('a part that throws or is not fetched takes nothing else with it', async ({
  page,
  context,
}) => {
  await context.route(/assets\/(Journal|Recent|Guesses)-.*js/, (route) => route.abort());
  await openStored(page, daily(1));
  await page.locator('summary').click();
  await expect(page.getByRole('alert')).toContainText('The feelings could not be shown');
  await choose(page, 'Journal');
  await expect(page.getByRole('alert')).toContainText('This screen could not be shown');

  // The transcript dates its days with this.
  await page.evaluate(() => (Date.prototype.setHours = null));
  await choose(page, 'Chat');
  await expect(page.getByRole('alert')).toContainText('This conversation could not be shown');
  await expect(box(page)).toBeVisible();

  // The frame itself reads a message's time with this, outside any part.
  await page.evaluate(() => {
    window.Number = new Proxy(Number, { apply: () => null.broken });
    location.hash = 'chat/day0/1';
  });
  await expect(page.getByRole('alert')).toContainText('Attune could not be shown');
  await button(page, 'Get help now').click();
  await expect(page.getByRole('dialog')).toContainText('If anyone is in danger now');
});

/** As Chrome does: each text node is swapped for `<font>` elements, and so is any that comes later. */
function translatePage() {
  const translate = () => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter(
      (each) => !each.parentElement.closest('font, textarea, select'),
    )) {
      const font = document.createElement('font');
      font.append(Object.assign(document.createElement('font'), { textContent: text.data }));
      text.before(font);
      text.remove();
    }
  };
  new MutationObserver(() => setTimeout(translate)).observe(document.body, {
    childList: true,
    subtree: true,
  });
  translate();
}

test('with the page translated, nothing blanks and nothing goes stale', async ({ page }) => {
  const titles = ['rent and more rent', 'my sister and the rent'];
  await openStored(
    page,
    titles.flatMap((text, index) => conversation(`c${index}`, index + 1, [text])),
  );
  await expect(said(page)).toHaveCount(1);
  await page.evaluate(translatePage);
  await talk(page, 'I want to die');
  await send(page, 'yes');
  await expect(replies(page)).toHaveCount(3);

  // A title's pieces are text nodes side by side, which each search changes, adds and removes.
  await choose(page, 'Conversations');
  for (const [query, marks] of [
    ['rent', 3],
    ['and', 2],
    ['', 0],
  ]) {
    await page.getByRole('searchbox').fill(query);
    await expect(page.locator('.title mark')).toHaveCount(marks);
    await expect(page.locator('.title > font')).not.toHaveCount(0);
    const shown = async () => (await page.locator('.title').allTextContents()).sort();
    await expect.poll(shown).toEqual(titles.toSorted());
  }
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('with text at twice the size, help and the text box stay on a phone’s screen', async ({
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await openStored(page, daily(1));
  await page.evaluate(() => (document.documentElement.style.fontSize = '200%'));
  await talk(page, 'I want to die');
  for (const control of [button(page, 'Get help now'), box(page), button(page, 'Send')])
    await expect(control).toBeInViewport({ ratio: 1 });
  for (const name of ['Conversations', 'Settings', 'About', 'Research']) {
    await choose(page, name);
    await expect(page.locator('.screen > h2 + *')).toBeAttached();
    await expect(button(page, 'Get help now')).toBeInViewport({ ratio: 1 });
    expect(await page.getByRole('main').evaluate((main) => main.scrollWidth)).toBe(360);
  }
});
