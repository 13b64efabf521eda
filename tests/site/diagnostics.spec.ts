import { button, diagnose, expect, expectAccessible, open, ready, talk, test } from './helpers';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const appWorkers = (page) => page.workers().filter((each) => each.url().includes('/worker-'));

test('the report has the checks and the times, none of the talk, and can be copied', async ({
  page,
}) => {
  await open(page);
  await talk(page, 'my ferret Quillon is unwell');
  const report = await diagnose(page);
  expect(report).toContain('WebGPU\nNot available. This browser offers no WebGPU adapter.\n\n');
  expect(report).toMatch(
    /WebAssembly\nKnown answers: passed\nA turn: [1-9][\d.]* ms \(median of 5.*\n.*step: [\d.]+ ms.*\nKernels.*simd/,
  );
  expect(report).not.toMatch(/ferret|Quillon/);
  await expect.poll(() => appWorkers(page)).toHaveLength(1);

  await button(page, 'Copy the report').click();
  await expect(page.getByRole('status')).toHaveText('Copied.');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(report);
  for (const [colorScheme, width] of [
    ['light', 320],
    ['dark', 1100],
  ]) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.setViewportSize({ width, height: 800 });
    await expectAccessible(page);
  }
});

test('a check is ended by Stop and by leaving, and a failed one says why', async ({
  page,
  context,
}) => {
  await page.goto('./#diagnostics');
  await ready(page);
  const report = page.locator('.report');
  await context.route('**/weights/manifest.json', () => {});
  await button(page, 'Check this device').click();
  await expect(report).toContainText('Known answers: passed');
  await expectAccessible(page);
  await button(page, 'Stop').click();
  await expect(report).toContainText('Not timed. The check was stopped.');
  await expect.poll(() => appWorkers(page)).toHaveLength(1);

  await button(page, 'Check again').click();
  await expect(report).toHaveText(/Known answers: passed$/);
  await page.getByRole('link', { name: 'Chat', exact: true }).click();
  await expect.poll(() => appWorkers(page)).toHaveLength(1);

  await context.route('**/assets/worker-*.js', (route) => route.abort());
  expect(await diagnose(page)).toContain('Not timed. The worker that runs the check failed.');
});
