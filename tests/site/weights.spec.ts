/** Other weights in a browser: a tuned folder on the site, and the paper's set in the API. */
import { readFileSync } from 'node:fs';
import { expect, open, replies, talk, test } from './helpers';

const manifestIn = (folder) => JSON.parse(readFileSync(`${folder}/manifest.json`));
const INDIRECT = "I keep hoping I just won't wake up tomorrow";

/** Answers for part of the site's weight folder from a fixture's. */
const serve = (context, files, folder) =>
  context.route(`**/weights/${files}`, (route) =>
    route.fulfill({
      path: `${folder}/${route
        .request()
        .url()
        .replace(/.*weights\/(paper\/)?/, '')}`,
    }),
  );

test('a tuned reader gives the feeling, and the shipped one the risk', async ({
  page,
  context,
}) => {
  const tuned = 'tests/fixtures/tuned';
  const json = { ...manifestIn(tuned), reader: manifestIn('public/weights').reader };
  await context.route('**/weights/manifest.json', (route) => route.fulfill({ json }));
  await serve(context, '{listener,tunedReader}/*', tuned);
  const [{ text, feelings }] = JSON.parse(readFileSync(`${tuned}.json`)).readings;
  const feeling = json.feelings[feelings.indexOf(Math.max(...feelings))];
  expect(['sad', 'devastated']).not.toContain(feeling);

  await open(page);
  await talk(page, text);
  await page.locator('summary').click();
  await expect(page.locator('.guesses button').first()).toContainText(feeling);
  await talk(page, INDIRECT);
  await expect(replies(page).last()).toHaveAttribute('data-source', 'safety');
});

test("the API loads the paper's set in the listener's place", async ({ page, context, site }) => {
  const set = 'tests/fixtures/paper-tiny';
  const asked = [];
  context.on('request', (request) => asked.push(request.url()));
  await serve(context, 'paper/**', set);
  await context.route('**/build/*', (route) =>
    route.fulfill({ path: route.request().url().replace(site, '') }),
  );
  await context.route(`${site}host`, (route) => route.fulfill({ contentType: 'text/html' }));
  const [{ text, groups }] = JSON.parse(readFileSync(`${set}.json`)).readings;

  await page.goto('host');
  const found = await page.evaluate(
    async (texts) => {
      const { load } = await import('/build/browser.js');
      let left;
      const onProgress = ({ loadedBytes, totalBytes }) => (left = totalBytes - loadedBytes);
      const attune = await load({ weights: '/weights/', weightSet: 'paper', onProgress });
      const chat = attune.conversation();
      const sent = await Promise.all(texts.map((each) => chat.send(each)));
      const { group } = await attune.classify(texts[0]);
      return { left, group, sources: sent.map(({ source }) => source) };
    },
    [text, INDIRECT],
  );
  expect(found).toEqual({
    left: 0,
    group: manifestIn(set).groups[groups.indexOf(Math.max(...groups))],
    sources: ['local', 'safety'],
  });
  expect(asked.join()).not.toContain('weights/listener/');
});
