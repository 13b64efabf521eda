/** The lock, as a person meets it. No model is needed. */
import { box, button, expect, expectAccessible, openStored, said, send, test } from './helpers';
import {
  expectLocked,
  fillNew,
  goToData,
  lockButton,
  PASSCODE,
  setPasscode,
  unlock,
} from './lock-helpers';

const goToChat = (page) => page.evaluate(() => (location.hash = ''));

test('it locks every tab, keeps help within reach, and loses nothing', async ({
  page,
  context,
}) => {
  await openStored(page);
  await box(page).fill('half a thought');
  const other = await context.newPage();
  await other.goto('./');
  await expect(said(other)).toHaveCount(3);

  await goToData(page);
  await button(page, 'Set a passcode').click();
  await expect(page.getByRole('dialog')).toContainText('can’t be recovered');
  await Promise.all([page.waitForEvent('download'), button(page, 'Export first').click()]);
  await fillNew(page, 'New passcode', '123');
  await button(page, 'Set it').click();
  await expect(page.getByText('It needs at least 6')).toBeVisible();
  await page.keyboard.press('Escape');
  await setPasscode(page);

  await expectLocked(other);
  await unlock(other);
  await send(other, 'written under the lock');
  await expect(said(other)).toHaveCount(4);
  await lockButton(page).click();
  for (const tab of [page, other]) {
    await expectLocked(tab);
    expect(await tab.content()).not.toMatch(/are you there|under the lock|half a thought/);
  }

  await page.goto('./');
  await expectLocked(page);
  await expectAccessible(page);
  await button(page, 'Get help now').click();
  await expect(page.getByRole('dialog')).toContainText('If anyone is in danger now');
  await page.keyboard.press('Escape');
  await page.getByLabel('Passcode', { exact: true }).fill('a wrong guess');
  await page.keyboard.press('Enter');
  await expect(page.getByText('That is not the passcode.')).toBeVisible();
  await unlock(page);
  await expect(said(page)).toHaveCount(4);
  await expect(box(page)).toHaveValue('half a thought');

  await goToData(page);
  await button(page, 'Remove the passcode').click();
  await page.getByLabel('Passcode', { exact: true }).fill(PASSCODE);
  await button(page, 'Remove it').click();
  await expect(said(other)).toHaveCount(4);
  await page.goto('./');
  await expect(box(page)).toHaveValue('half a thought');
});

test('it locks after the chosen time away, and use of it puts that off', async ({ page }) => {
  await page.clock.install();
  await openStored(page);
  await setPasscode(page);
  await page.getByLabel('Lock when').selectOption('After 1 minute');
  await goToChat(page);
  for (const key of 'ab') {
    await page.clock.fastForward(45_000);
    await box(page).press(key);
  }
  await page.clock.fastForward(61_000);
  await expectLocked(page);
  await unlock(page);
  await expect(box(page)).toHaveValue('ab');

  await goToData(page);
  await page.getByLabel('Lock when').selectOption('As soon as I switch away');
  await page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true });
    document.dispatchEvent(new Event('visibilitychange'));
  });
  await expectLocked(page);
});

test('someone who has forgotten the passcode starts afresh from an encrypted export', async ({
  page,
}, info) => {
  await openStored(page);
  await setPasscode(page);
  await button(page, 'Everything, encrypted').click();
  await fillNew(page, 'Passphrase', 'another long phrase');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Export').click(),
  ]);
  const file = info.outputPath(download.suggestedFilename());
  await download.saveAs(file);

  await page.reload();
  await button(page, 'Forgotten the passcode?').click();
  await button(page, 'Erase it all').click();
  await page.getByText('Start afresh').click();
  await expect(box(page)).toBeVisible();
  await goToData(page);
  await page.getByLabel('Add a JSON export').setInputFiles(file);
  for (const [passphrase, result] of [
    [PASSCODE, 'not the file’s passphrase'],
    ['another long phrase', 'Added 6 messages'],
  ]) {
    await page.getByLabel('Passphrase').fill(passphrase);
    await button(page, 'Import').click();
    await expect(page.getByText(result)).toBeVisible();
  }
});
