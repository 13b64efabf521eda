import {
  box,
  button,
  choose,
  expect,
  open,
  openStored,
  records,
  replies,
  said,
  send,
  storedSegments,
  talk,
  test,
} from './helpers';

test.use({ timezoneId: 'UTC', locale: 'en-GB' });

const titles = (page) => page.locator('.title');
const everything = async (page) =>
  JSON.stringify(await records(page)) +
  (await page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }])));

test('conversations are listed, searched, renamed, and deleted with undo', async ({ page }) => {
  await openStored(page);
  await choose(page, 'Conversations');
  await expect(titles(page)).toHaveText([/^=SUM/, 'Thursday evening', 'Exam day']);
  await expect(page.getByText('2 Mar 2026 · 2 messages')).toBeVisible();
  await page.getByRole('searchbox').fill('CAFE exam');
  await expect(titles(page)).toHaveText(['Exam day']);

  await button(page, 'Rename Exam day').click();
  await page.getByLabel('Title').fill('<i>Finals</i>');
  await page.keyboard.press('Enter');
  await expect(titles(page)).toHaveText(['<i>Finals</i>']);

  const before = await records(page);
  await button(page, 'Delete <i>Finals</i>').click();
  await expect(button(page, 'Undo')).toBeFocused();
  await expect.poll(() => everything(page)).not.toMatch(/café|Finals/);
  await page.keyboard.press('Enter');
  await titles(page).click();
  await expect(said(page)).toHaveCount(2);
  await expect.poll(() => records(page)).toEqual(before);
});

test('a draft survives a reload, and the last message can be edited and sent again', async ({
  page,
}) => {
  await open(page);
  await talk(page, 'I am furious with my boss');
  await box(page).fill('half a thought');
  await page.reload();
  await expect(box(page)).toHaveValue('half a thought');

  await button(page, 'Edit').click();
  await page.getByLabel('Your edit').fill('I am so grateful to my boss');
  await page.keyboard.press('Enter');
  await expect(page.locator('summary')).toHaveText('Sounds grateful');
  await expect(replies(page)).toHaveCount(1);
  await expect(box(page)).toHaveValue('half a thought');
  await expect.poll(() => everything(page)).not.toContain('furious with');
});

test('a private conversation is never stored, and one can be made so afterwards', async ({
  page,
}) => {
  page.on('dialog', (dialog) => dialog.accept());
  await open(page);
  await talk(page, 'a first secret');
  await box(page).fill('a secret draft');
  await expect.poll(() => storedSegments(page)).toBeGreaterThan(0);
  await choose(page, 'Make this one private');
  await expect(page.getByText('Private: not saved')).toBeVisible();
  await talk(page, 'a second secret');
  await box(page).fill('a second secret draft');
  await expect(said(page)).toHaveCount(2);
  await expect.poll(() => storedSegments(page)).toBe(0);
  expect(await everything(page)).not.toContain('secret');

  await page.reload();
  await expect(page.getByText('Private: not saved')).toBeVisible();
  await expect(said(page)).toHaveCount(0);
});

test('a long conversation is shown a page at a time, back to its start', async ({ page }) => {
  const turn = (sentAt) => ({
    version: 1,
    id: `${sentAt}`,
    conversation: 'long',
    sentAt,
    content: `message ${sentAt}`,
    reply: { content: 'Yes.', source: 'local', stopped: false },
  });
  await openStored(
    page,
    Array.from({ length: 330 }, (_, i) => [['long', i + 1, `${i + 1}`], turn(i + 1)]),
  );
  for (let count = 40; count < 330; count += 40) {
    await expect(said(page)).toHaveCount(count);
    await button(page, 'Show earlier messages').click();
  }
  await expect(said(page).first()).toHaveText('message 1');
  await expect(button(page, 'Show earlier messages')).toHaveCount(0);
  await send(page, 'and one more');
  await expect(said(page)).toHaveCount(331);
});
