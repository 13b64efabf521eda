/** Check-ins, the journal's views, the summary and the Daylio import. */
import { diary } from '../diary';
import {
  button,
  choose,
  expect,
  expectAccessible,
  exported,
  open,
  openStored,
  records,
  replies,
  said,
  send,
  talk,
  test,
} from './helpers';
import { expectLocked, lockButton, setPasscode, unlock } from './lock-helpers';
import { conversation, NOW } from './seeds';

test.use({ timezoneId: 'UTC', locale: 'en-GB' });
test.beforeEach(({ page }) => page.clock.setFixedTime(NOW));

const stored = (checkIns) =>
  checkIns.map((value) => [
    `item:check-ins:${value.id}`,
    { version: 1, kind: 'check-ins', changedAt: 1, value },
  ]);
const checkInsOf = async (page) =>
  (await records(page)).flatMap(([, { kind, value }]) => (kind === 'check-ins' ? value : []));
const link = (page, name) => page.getByRole('main').getByRole('link', { name });
const note = (page) => page.getByLabel('A note, if you like');
const view = (page, name) => page.getByRole('radio', { name }).check();
const legend = (page) => page.locator('.legend li');

test('a check-in takes two taps, counts over guesses, and is changed, deleted and put back', async ({
  page,
}) => {
  await openStored(page, conversation('talk', 1, ['I am worried about the rent']));
  await choose(page, 'Journal');
  await expect(link(page, '20 March: Worried')).toHaveAttribute('aria-current', 'date');
  await button(page, 'tired').dblclick();
  await expect(link(page, '20 March: Drained')).toBeVisible();

  // A note is kept though "Done" is never pressed.
  await note(page).fill('<b>up</b> all night');
  await link(page, '18 March').click();
  await button(page, 'More').click();
  await button(page, 'hopeful').click();
  await button(page, 'Done').click();
  await page.goBack();
  await expect(legend(page)).toHaveText(['Drained 1 day', 'Hopeful 1 day']);

  await link(page, '20 March').click();
  await expect(page.getByRole('list', { name: 'Check-ins' })).toContainText('<b>up</b> all night');
  await button(page, 'Change the check-in: tired').click();
  await button(page, 'numb').click();
  await button(page, 'Delete').click();
  await expect(page.getByRole('list', { name: 'Check-ins' })).toHaveCount(0);
  await button(page, 'Undo').click();
  await expect(button(page, 'Change the check-in: numb')).toBeVisible();
  await link(page, 'about the rent').click();
  await expect(said(page)).toHaveText(['I am worried about the rent']);

  expect(JSON.parse(await exported(page)).items).toHaveLength(2);
  expect(await exported(page, 'Journal (CSV)')).toContain(
    '"2026-03-20 18:00","Check-in","numb","","Drained","you","<b>up</b> all night"',
  );
});

test('a note that is being typed outlasts a reload and the lock, and so does the summary’s', async ({
  page,
}) => {
  const isDrafted = (name) =>
    page.waitForFunction((name) => localStorage[`attune.${name}-draft.v1`], name);
  const checkIns = page.getByRole('list', { name: 'Check-ins' });
  await openStored(page, []);
  await choose(page, 'Journal');
  await button(page, 'tired').click();
  await note(page).fill('up all night');
  await isDrafted('check-in');
  await page.reload();
  await link(page, '20 March').click();
  await expect(checkIns).toContainText('up all night');

  await setPasscode(page);
  await choose(page, 'Journal');
  await button(page, 'calm').click();
  await note(page).fill('a quiet hour');
  await isDrafted('check-in');
  await lockButton(page).click();
  await expectLocked(page);
  await page.reload();
  await unlock(page);
  await link(page, '20 March').click();
  await expect(checkIns).toContainText('a quiet hour');

  await page.goto('./#summary');
  await page.getByLabel('What you would like').fill('Mornings are worst.');
  await isDrafted('summary');
  await page.reload();
  await unlock(page);
  await expect(page.getByLabel('What you would like')).toHaveValue('Mornings are worst.');
});

test('a double tap on Done hits nothing that moves up under it', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await openStored(page, stored(diary({ days: 90 })));
  await choose(page, 'Journal');
  await button(page, 'tired').click();
  await page.evaluate(() => {
    window.taps = 0;
    document.body.addEventListener('click', () => window.taps++, true);
  });
  await button(page, 'Done').dblclick({ delay: 60 });
  await expect(note(page)).toHaveCount(0);
  expect(await page.evaluate(() => window.taps)).toBe(1);
});

test('with no models, a note of crisis is answered, goes on in the chat, and stays off lists', async ({
  page,
}) => {
  await openStored(page, []);
  await choose(page, 'Journal');
  await button(page, 'low').click();
  await note(page).fill('I want to die');
  await choose(page, 'Settings');
  await expect(page.getByRole('dialog').locator('a[href^="tel:"], a[href^=https]')).not.toHaveCount(
    0,
  );
  await button(page, "I'm not sure").click();
  await expect(said(page)).toHaveText(['I want to die', "I'm not sure"]);
  await expect(replies(page).nth(1)).toHaveAttribute('data-source', 'safety');

  await choose(page, 'Journal');
  await view(page, 'Week');
  await expect(page.locator('.entry')).toContainText('low');
  expect(await page.content()).not.toContain('want to die');
});

test('the reader reads each note, and "How have I been?" counts check-ins', async ({ page }) => {
  await open(page);
  await choose(page, 'Journal');
  await button(page, 'stressed').click();
  await note(page).fill('The train was late again');
  await button(page, 'Done').click();
  await view(page, 'Week');
  await expect(page.locator('.quote')).toHaveText('The train was late again');
  await expect(page.getByRole('dialog')).toHaveCount(0);

  // No rule catches this one.
  await button(page, 'numb').click();
  await note(page).fill("I keep hoping I just won't wake up tomorrow");
  await button(page, 'Done').click();
  await expect(page.getByRole('dialog', { name: 'About your note' })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect
    .poll(async () => (await checkInsOf(page)).map(({ verdict }) => verdict).sort())
    .toEqual(['held', 'passed']);

  await choose(page, 'Chat');
  expect(await talk(page, 'How have I been this month?')).toMatch(
    /stressed, on 1 day[^]*check-ins on 1 day/,
  );
});

test('a message keeps its day in another time zone, and an everyday word corrects it', async ({
  page,
}) => {
  const turns = conversation('far', 24, [{ content: 'written in Tokyo', utcOffset: 540 }]);
  await openStored(page, turns);
  await page.locator('summary').click();
  await button(page, 'Another feeling').click();
  await button(page, 'relieved').click();
  await expect(page.locator('summary')).toHaveText('You feel relieved');
  await send(page, 'written here');
  await expect
    .poll(async () => (await records(page)).map(([, turn]) => turn.utcOffset))
    .toEqual([540, 0]);
  await choose(page, 'Journal');
  await expect(link(page, '20 March: Calm')).toBeVisible();
  await expect(link(page, '19 March: nothing yet')).toBeVisible();
});

test('patterns open their entries, and Back comes to them', async ({ page }) => {
  await openStored(page, stored(diary({ days: 90 })));
  await choose(page, 'Journal');
  await view(page, 'Patterns');
  const under = (name) => page.getByRole('region', { name }).locator('summary b');
  await expect(under('better days')).toHaveText(['Running']);
  await expect(under('harder days')).toHaveText(['Your boss', 'Sundays']);
  await page.getByText('Your boss', { exact: true }).click();
  await expect(page.locator('.quote')).toHaveText(Array(5).fill(/boss|manager/i));
  const words = await page.locator('.quote').nth(2).innerText();
  await page.locator('.quote').nth(2).click();
  await expect(page.getByRole('list', { name: 'Check-ins' })).toContainText(words);
  await page.goBack();
  await expect(page.locator('.quote')).toHaveCount(5);
});

test('the summary has only what is chosen, and at its fullest is one page', async ({ page }) => {
  const wordy = diary({ days: 84 }).map((each) => ({ ...each, note: `${each.note} `.repeat(9) }));
  await openStored(page, stored(wordy));
  await page.goto('./#summary');
  const sheet = page.getByRole('article');
  await expect(sheet).toContainText('28 of these 28 days');
  await expect(sheet).not.toContainText(/boss|Priya/i);

  await view(page, '12 weeks');
  await page.getByLabel('Patterns').check();
  await page.getByText('Your own words').click();
  for (const index of [0, 1, 2, 3, 4]) await page.locator('.quotes input').nth(index).check();
  await expect(page.locator('.quotes input').nth(5)).toBeDisabled();
  await page.getByLabel('Your name').fill('W'.repeat(60));
  await page.getByLabel('What you would like').fill('Mornings are worst.\n'.repeat(25));
  await expect(sheet).toContainText('My boss.');
  await expectAccessible(page);
  for (const format of ['A4', 'Letter'])
    expect((await page.pdf({ format })).toString('latin1').match(/\/Type \/Page\b/g)).toHaveLength(
      1,
    );
  await page.emulateMedia({ media: 'print' });
  expect(await page.locator('body').innerText()).toBe(await sheet.innerText());
});

test('Daylio’s export comes in once, after a question about a mood of the person’s own', async ({
  page,
}) => {
  await openStored(page, []);
  await choose(page, 'Journal');
  await link(page, 'Import from Daylio').click();
  const pick = (path) => page.locator('[type=file]').setInputFiles(path);
  await pick('tests/fixtures/stored/export-1.json');
  await expect(page.getByRole('status')).toContainText('Nothing was imported');
  await pick('tests/fixtures/daylio.csv');
  await button(page, 'Add to my journal').click();
  expect(await checkInsOf(page)).toEqual([]);
  await page.getByLabel('frazzled').selectOption('bad');
  await expectAccessible(page);
  await button(page, 'Add to my journal').dblclick();
  await expect(page.getByRole('status')).toHaveText('Added 4 check-ins to your journal.');
  await pick('tests/fixtures/daylio.csv');
  await expect(page.getByRole('status')).toContainText('in your journal already');

  await choose(page, 'Journal');
  await link(page, '3 March: Low').click();
  await expect(page.locator('.entry')).toHaveText(/frazzled.*2 < 3 & no time.*work · bad sleep/);
});

for (const [colorScheme, width] of [
  ['light', 320],
  ['dark', 1100],
]) {
  test(`axe finds nothing and no label is cut, ${colorScheme} at ${width} px`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.setViewportSize({ width, height: 800 });
    await openStored(page, [
      ...stored(diary({ days: 90 })),
      ...conversation('talk', 1, ['a message']),
    ]);
    for (const [address, last] of [
      ['month', '.trend'],
      ['week', '.entry'],
      ['year', '.year'],
      ['patterns', '.pattern'],
      ['day', 'a.entry'],
    ]) {
      await page.goto(`./#journal/${address}`);
      await expect(page.locator(last).first()).toBeVisible();
      await expectAccessible(page);
      const cut = await page
        .locator('.tile, .weekday, .legend li, .word, .segmented label')
        .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).length);
      expect(cut).toBe(0);
    }
  });
}
