/** Notes, the greeting and the things to do, as a person meets them. */
import { readFileSync } from 'node:fs';
import {
  button,
  choose,
  expect,
  expectAccessible,
  exported,
  holdWeights,
  open,
  records,
  replies,
  said,
  storedSegments,
  talk,
  test,
} from './helpers';

const HOUR = 3_600_000;
const answers = (page) => page.getByRole('group', { name: 'Answers' });
const dialog = (page) => page.getByRole('dialog');

/** Does something by keyboard that brings a reply, and gives the reply. */
async function press(page, control) {
  const count = await replies(page).count();
  await expect(control).toBeEnabled();
  await control.press('Enter');
  await expect(replies(page)).toHaveCount(count + 1);
  return replies(page).last().innerText();
}
const tap = (page, name) => press(page, answers(page).getByRole('button', { name, exact: true }));

async function begin(page, title) {
  await button(page, 'Things to do').press('Enter');
  return press(page, dialog(page).getByRole('button', { name: title }));
}

async function openWithReaderAlone(page) {
  await holdWeights(page, '**/weights/listener/**/*.safetensors');
  await page.goto('./');
}

test.use({ viewport: { width: 375, height: 740 } });

test('breathing needs no model, is paced, and outlasts a reload', async ({ page }) => {
  await holdWeights(page, '**/weights/**');
  await page.goto('./');
  await button(page, 'Breathing, and other things to do').click();
  await expect(dialog(page).getByRole('button', { name: 'A recap' })).toBeVisible();
  await expectAccessible(page);
  await dialog(page).getByRole('button', { name: 'Slow breathing' }).dblclick();
  await expect(replies(page)).toHaveCount(1);
  await expect(said(page)).toHaveText(['Breathe with me']);
  await tap(page, 'Ready');
  await page.reload();

  const guide = page.getByRole('group', { name: 'Breathing guide' });
  const motion = () =>
    guide
      .locator('.ring')
      .evaluate((ring) => getComputedStyle(ring, '::before').transitionDuration);
  await expect(guide).toContainText('Breathe in');
  expect(await motion()).toBe('4s');
  await page.emulateMedia({ reducedMotion: 'reduce' });
  expect(await motion()).toBe('0s');
  await expect(guide).toContainText('Breathe out');
  await expectAccessible(page);
  await button(page, 'Pause').click();
  await expect(guide).toContainText('Paused');

  await tap(page, 'Done');
  expect(await tap(page, 'A bit easier')).toMatch(/^I'm glad/);
  await expect(answers(page)).toHaveCount(0);
});

test('every other thing to do goes to its end by keyboard, offline, with no listener', async ({
  page,
  context,
}) => {
  await openWithReaderAlone(page);
  const through = async (title, ...steps) => {
    let reply = await begin(page, title);
    for (const step of steps)
      reply = await (step[0] === '>' ? talk(page, step.slice(1)) : tap(page, step));
    return reply;
  };
  expect(
    await through(
      'Putting a worry down',
      '>I am scared that I will fail my driving test',
      '>book one more lesson',
      'Tomorrow morning',
    ),
  ).toMatch(/fail my driving test[^]*one more lesson/);
  await context.setOffline(true);
  expect(
    await through(
      'Grounding',
      '>lamp, desk, cat',
      'Done',
      'Done',
      'Skip',
      'Done',
      'About the same',
    ),
  ).toMatch(/takes longer/);
  expect(await through('Getting through a panic', 'Done', 'Done', '>blue', 'A bit easier')).toMatch(
    /easing/,
  );
  expect(
    await through(
      'Another side to a thought',
      '>I am bad at my job',
      '>I sent the wrong file',
      'Skip',
      'Skip',
      '>I made one mistake',
    ),
  ).toMatch(/fairer way to put it: “I made one mistake”/);
  expect(
    await through(
      'Planning a hard conversation',
      '>my flatmate',
      '>the dishes bother me',
      '>Can we talk?',
      'Skip',
      '>Sunday',
    ),
  ).toMatch(/“Can we talk\?”/);
  expect(await through('Three good things', '>coffee, the dog, sunshine', 'Skip')).toMatch(
    /• “the dog”/,
  );
  expect(
    await through(
      'Thinking a decision through',
      '>move to Leeds or stay',
      '>more money',
      "That's my list",
      '>my allotment',
      "That's my list",
      'Skip',
    ),
  ).toMatch(/“move to Leeds”:\n• “more money”\n\nFor “stay”:\n• “my allotment”/);
  expect(await through('A recap')).toContain('fail my driving test');
  await context.setOffline(false);

  expect(await talk(page, 'How have I been this month?')).toMatch(/on 1 of the last 30 days/);
  await choose(page, 'Conversations');
  await page.getByRole('searchbox').fill('allotment');
  await expect(page.getByRole('main')).toContainText('my allotment');
  expect(await exported(page)).toContain('book one more lesson');
});

test('a note is offered, kept, asked about once on its day, exported and deleted', async ({
  page,
}) => {
  const NOTE = 'My interview at the library is tomorrow';
  await open(page);
  await talk(page, 'my name is Jo');
  await button(page, 'Keep this?').dblclick();
  await expect(button(page, 'Kept')).toBeVisible();
  await expect(dialog(page)).toHaveCount(0);
  await talk(page, NOTE);
  await expect(button(page, 'Keep this?')).toBeVisible();
  const stored = async () =>
    (await records(page)).filter(([key]) => String(key).startsWith('item:notes:'));
  await expect.poll(stored).toHaveLength(1);
  await button(page, 'Keep this?').press('Enter');
  await expect(button(page, 'Ask me about this')).toBeVisible();
  await button(page, 'Ask me about this').press('Enter');
  await expectAccessible(page);
  const day = await page.getByLabel('On or after').inputValue();
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Save as a calendar file').click(),
  ]);
  expect(readFileSync(await file.path(), 'utf8')).toContain(
    `DTSTART;VALUE=DATE:${day.replaceAll('-', '')}\r\n`,
  );
  await button(page, 'Save').press('Enter');
  await expect(dialog(page)).toHaveCount(0);

  const question = page.getByRole('region', { name: 'You asked me to ask' });
  const wayBack = page.getByRole('link', { name: 'Your last conversation: my name is Jo' });
  const visitAfter = async (hours) => {
    await page.clock.setFixedTime(Date.now() + hours * HOUR);
    await page.reload();
    await expect(wayBack).toBeVisible();
  };
  await visitAfter(5);
  await expect(page.locator('.greeting')).toHaveText(/, Jo$/);
  await expect(said(page)).toHaveCount(0);
  await expect(question).toHaveCount(0);
  await visitAfter(72);
  await expect(question).toContainText(`“${NOTE}”`);
  await expectAccessible(page);
  await expect.poll(async () => JSON.stringify(await stored())).toContain('askedAt');
  await visitAfter(73);
  await expect(question).toHaveCount(0);

  expect(await talk(page, "What's my name?")).toMatch(/your name is Jo\./);
  expect(await talk(page, 'Do you remember my interview?')).toContain(NOTE);
  expect(JSON.parse(await exported(page)).items.map(({ value }) => value.text)).toContain(NOTE);
  await expect.poll(() => storedSegments(page)).toBeGreaterThan(0);
  await choose(page, 'What Attune knows');
  await expectAccessible(page);
  await page.getByRole('button', { name: NOTE }).click();
  await button(page, 'Delete this note').click();
  await expect.poll(() => storedSegments(page)).toBe(0);
  await choose(page, 'Chat');
  expect(await talk(page, 'Do you remember my interview?')).toMatch(/^No, I have no note/);
});

test('nothing is kept from the protocol or in private, and the next greeting is discreet', async ({
  page,
}) => {
  await openWithReaderAlone(page);
  await begin(page, 'Putting a worry down');
  await talk(page, 'My sister Anna left and I want to kill myself');
  await expect(replies(page).last()).toHaveAttribute('data-source', 'safety');
  await expect(page.locator('.turn').first().getByRole('button', { name: 'Keep' })).toHaveCount(1);
  await expect(page.locator('.turn').last().getByRole('button', { name: 'Keep' })).toHaveCount(0);
  await button(page, 'New conversation').click();
  await expect(page.getByRole('link', { name: 'Your last conversation' })).toHaveText(
    'Your last conversation',
  );

  await choose(page, 'New private conversation');
  expect(await talk(page, 'Please remember that my dog is called Max')).toMatch(
    /can't keep a note/,
  );
  await expect(page.getByRole('button', { name: 'Keep' })).toHaveCount(0);

  await choose(page, 'What Attune knows');
  const add = async (text) => {
    await button(page, 'Add a note').click();
    await page.getByLabel('In your own words').fill(text);
    await button(page, 'Save').click();
  };
  await add('word '.repeat(80));
  await expect(dialog(page)).toContainText('A note may have 280 characters, and this has 399');
  await page.keyboard.press('Escape');
  await add('I want to kill myself');
  await expect(page.getByRole('listitem').filter({ hasText: 'kill' })).toContainText(
    'won’t quote this one',
  );
});

test.describe('once it is installed,', () => {
  test.use({ serviceWorkers: 'allow' });

  test('an exercise, a wish and an edited note outlast a reload and a night, offline', async ({
    page,
    context,
  }) => {
    await open(page);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await talk(page, 'my name is Jo');
    await button(page, 'Keep this?').press('Enter');
    await expect(button(page, 'Kept')).toBeVisible();
    expect(await talk(page, 'Help me think')).toMatch(/think it through/);
    expect(await talk(page, 'Just listen')).toMatch(/No advice/);
    expect(await talk(page, 'Stop asking questions')).toMatch(/no more questions/);
    await begin(page, 'Putting a worry down');
    await talk(page, 'I am scared that I will fail my driving test');

    await context.setOffline(true);
    await page.reload();
    await expect(replies(page)).toHaveCount(6);
    await talk(page, 'book one more lesson');
    await page.clock.setFixedTime(Date.now() + 24 * HOUR);
    await page.reload();
    await page.getByRole('link', { name: 'Your last conversation' }).press('Enter');
    await expect(replies(page)).toHaveCount(7);
    expect(await tap(page, 'Tomorrow morning')).toMatch(/fail my driving test[^]*one more lesson/);
    for (const text of ['my dog has been poorly', 'I went to the shops'])
      expect(await talk(page, text)).not.toContain('?');

    await choose(page, 'What Attune knows');
    await page.getByRole('button', { name: 'my name is Jo' }).press('Enter');
    await page.getByLabel('In your own words').fill('my name is Joanna');
    await button(page, 'Save').press('Enter');
    await choose(page, 'Chat');
    await button(page, 'New conversation').press('Enter');
    expect(await talk(page, "What's my name?")).toMatch(/your name is Joanna/);
  });
});
