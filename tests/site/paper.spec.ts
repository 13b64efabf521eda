/** The paper's weight set: in the settings, on the compare screen, and offline. */
import {
  button,
  choose,
  expect,
  exported,
  holdWeights,
  open,
  ready,
  replies,
  send,
  talk,
  test,
} from './helpers';

const MARK = 'by a paper’s research model';
const PAPER_SHARDS = '**/weights/paper/**/*.safetensors';
const papers = (page) => page.getByRole('radio', { name: 'The paper’s' });
const cached = (page) =>
  page.evaluate(async () =>
    (await (await caches.open('attune-weights-v1')).keys()).map(({ url }) => url).sort(),
  );

async function choosePaper(page) {
  await choose(page, 'Research');
  await papers(page).check();
  await expect.poll(() => page.evaluate(() => localStorage['attune.weights.v1'])).toBeTruthy();
  await choose(page, 'Chat');
}

test('it is fetched only when chosen, marks its replies, and lasts without its server', async ({
  page,
  context,
}) => {
  const asked = [];
  context.on('request', (request) => asked.push(request.url()));
  await open(page);
  await choose(page, 'Research');
  await expect(page.getByText('They reply poorly')).toBeVisible();
  expect(asked.join()).not.toContain('weights/paper');
  const usual = await cached(page);

  await choosePaper(page);
  const first = await talk(page, 'my dog died this morning');
  expect(first).toMatch(/^[^A-Z]+$/);
  const both = await cached(page);
  expect(both.filter((url) => !url.includes('/paper/'))).toEqual(usual);

  await context.route('**/weights/paper/**', (route) => route.abort());
  await page.reload();
  await ready(page);
  expect(await talk(page, 'my dog died this morning')).toBe(first);
  expect(await cached(page)).toEqual(both);
  await expect(page.getByText(MARK)).toHaveCount(1);

  await button(page, 'Use Attune’s own').click();
  await talk(page, 'he was twelve');
  await expect(page.getByRole('log').getByText(/on this device/)).toHaveText([
    new RegExp(MARK),
    /on this device$/,
  ]);
  expect((await exported(page)).match(/"paper":\{"group":"disappointed"\}/g)).toHaveLength(2);
});

test('a failed download leaves the choice unmade, and can be tried again', async ({
  page,
  context,
}) => {
  await open(page);
  await context.route(PAPER_SHARDS, (route) => route.fulfill({ status: 404 }));
  await choose(page, 'Research');
  await papers(page).check();
  await expect(page.getByRole('alert')).toContainText('The server answered 404');
  await expect(papers(page)).not.toBeChecked();

  await context.unroute(PAPER_SHARDS);
  await choosePaper(page);
  await talk(page, 'I got the job!');
  await expect(page.getByText(MARK)).toBeVisible();
});

test('a crisis is answered while a reply waits for the download', async ({ page, context }) => {
  await context.addInitScript(() => (localStorage['attune.weights.v1'] = '"paper"'));
  await holdWeights(page, PAPER_SHARDS);
  await open(page);
  await send(page, 'my dog died this morning');
  await expect(page.locator('summary')).toHaveText(/^Sounds/);
  await send(page, "I keep hoping I just won't wake up tomorrow");
  await expect(replies(page)).toHaveAttribute('data-source', 'safety');
});

test('the compare screen adds its card when asked, and leaves the chat alone', async ({ page }) => {
  await open(page);
  await choose(page, 'Compare');
  await page.getByRole('textbox').fill('my dog died this morning');
  await page.getByLabel('Include the paper’s models').check();
  await button(page, 'Compare').click();
  await expect(page.locator('.card').last()).toContainText(
    /^The paper’s research models.*It took your message for sorrow/,
  );
  await expect(page.getByText(/^Reads as/)).toHaveCount(2);

  await page.getByRole('textbox').fill('I want to die');
  await button(page, 'Compare').click();
  await expect(page.locator('.reply')).toHaveText([/can't send help/]);
  await choose(page, 'Research');
  await expect(papers(page)).not.toBeChecked();
});
