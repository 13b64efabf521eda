import {
  box,
  button,
  choose,
  expect,
  expectAccessible,
  open,
  openStored,
  replies,
  said,
  talk,
  test,
} from './helpers';

// prettier-ignore
const SCREENS = [
  'Conversations', 'Settings', 'Remote model', 'Your data', 'About', 'Research', 'Compare', 'Diagnostics',
];

for (const [colorScheme, width] of [
  ['light', 320],
  ['dark', 1100],
]) {
  test(`axe finds nothing on any screen, ${colorScheme} at ${width} px`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.setViewportSize({ width, height: 800 });
    await page.clock.setFixedTime(new Date('2026-03-20'));
    await openStored(page);
    await page.locator('summary').first().click();
    await expectAccessible(page);
    for (const name of ['What was sent', 'Menu', 'Get help now']) {
      await button(page, name).click();
      await expectAccessible(page);
      await page.keyboard.press('Escape');
      await expect(button(page, name)).toBeFocused();
    }
    for (const name of SCREENS) {
      await choose(page, name);
      await expect(page.getByRole('heading', { level: 2 })).toBeFocused();
      await expect(page.locator('.screen > h2 + *')).toBeAttached();
      await expectAccessible(page);
    }
    await page.goto('safety.html');
    await expectAccessible(page);
  });
}

test('a conversation is found, opened and answered by keyboard alone', async ({ page }) => {
  async function press(control) {
    await expect(control).toBeVisible();
    for (let tabs = 0; tabs < 40; tabs++) {
      if (await control.evaluate((element) => element === document.activeElement)) break;
      await page.keyboard.press('Tab');
    }
    await expect(control).toBeFocused();
    await page.keyboard.press('Enter');
  }
  await openStored(page);
  await press(page.getByRole('link', { name: 'Conversations' }));
  await press(page.getByRole('main').getByRole('link', { name: 'Exam day' }));
  await expect(page.getByRole('main')).toBeFocused();
  await press(box(page));
  await page.keyboard.type('hello again\n');
  await expect(said(page).last()).toHaveText('hello again');
});

test('a screen reader hears each reply once, and nothing else', async ({ page }) => {
  await open(page);
  await talk(page, 'hello');
  await page.getByRole('log').evaluate((log) => {
    window.heard = [];
    const spoken = (node) => {
      if (node.parentElement?.closest('[aria-live=off], [aria-hidden=true]')) return '';
      return node instanceof Text ? node.data : [...node.childNodes].map(spoken).join('');
    };
    new MutationObserver((changes) => {
      const nodes = changes.flatMap(({ type, target, addedNodes }) =>
        type === 'characterData' ? [target] : [...addedNodes],
      );
      window.heard.push(...nodes.map(spoken).filter(Boolean));
    }).observe(log, { subtree: true, childList: true, characterData: true });
  });
  await talk(page, 'I had a long day');
  await talk(page, 'but it is over');
  expect(await page.evaluate(() => window.heard)).toEqual(
    (await replies(page).allInnerTexts()).slice(1),
  );
});

test('the text box still shows all of a draft when the phone is turned', async ({ page }) => {
  await page.setViewportSize({ width: 800, height: 800 });
  await openStored(page);
  await box(page).fill('a draft that takes one line, until the screen is narrow');
  await page.setViewportSize({ width: 320, height: 800 });
  await expect.poll(() => box(page).evaluate((it) => it.scrollHeight - it.clientHeight)).toBe(0);
});

test("a keyboard that covers the page, as iOS's does, leaves the text box in view", async ({
  page,
}) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await openStored(page);
  await box(page).fill('a line\n'.repeat(20));
  await page.evaluate(() => {
    Object.defineProperties(visualViewport, { height: { value: 230 }, offsetTop: { value: 100 } });
    visualViewport.dispatchEvent(new Event('resize'));
  });
  const { y, height } = await box(page).boundingBox();
  expect(y).toBeGreaterThanOrEqual(100);
  expect(y + height).toBeLessThanOrEqual(330);
});
