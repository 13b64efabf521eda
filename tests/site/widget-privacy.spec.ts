/** Whose conversation a widget shows, where it sends it, and how it ends. */
import { startChatServer } from '../chat-server';
import { box, button, expect, fixture, records, said, send } from './helpers';
import {
  AS_USERS_HAVE_IT,
  chatIn,
  fromMenu,
  launcher,
  test,
  withoutModels,
} from './widget-helpers';

test.use(AS_USERS_HAVE_IT);
test.beforeEach(({ context }) => withoutModels(context));

const BUBBLE = '<attune-chat></attune-chat>';
const INLINE = '<attune-chat mode="inline"></attune-chat>';
const expectEmpty = (chat) => expect(button(chat, 'Talk privately')).toBeVisible();

async function say(chat, text) {
  await send(chat, text);
  await expect(said(chat).last()).toHaveText(text);
}

/** All that is in the frame's databases, and the names of its drafts. */
const storedIn = (frame) =>
  frame.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const found = Object.keys({ ...localStorage, ...sessionStorage }).filter((key) =>
      key.includes('draft'),
    );
    for (const { name } of await indexedDB.databases()) {
      const database = await done(indexedDB.open(name));
      for (const store of database.objectStoreNames)
        found.push(
          JSON.stringify(await done(database.transaction(store).objectStore(store).getAll())),
        );
      database.close();
    }
    return found.join();
  });

test('a conversation stays with the bubble, and erasing it can be undone', async ({
  page,
  hosted,
}) => {
  const origin = await hosted(BUBBLE);
  await launcher(page).click();
  await say(chatIn(page), 'said in the bubble');

  await hosted(INLINE + BUBBLE, origin);
  await expectEmpty(chatIn(page));
  await launcher(page).click();
  const bubble = chatIn(page, 1);
  await expect(said(bubble)).toHaveText(['said in the bubble']);
  await box(bubble).fill('a draft');
  await fromMenu(bubble, 'Erase this conversation');
  await expect(bubble.getByText('Conversation erased.')).toBeVisible();
  await expect.poll(() => storedIn(page.frames()[2])).not.toMatch(/said in the bubble|draft/);
  await button(bubble, 'Undo').dblclick();
  await expect(said(bubble)).toHaveText(['said in the bubble']);
  await expect(box(bubble)).toHaveValue('a draft');
  await expect.poll(() => storedIn(page.frames()[2])).toContain('said in the bubble');
});

test('a conversation from version 0.1.0 opens whole, and stays with one widget', async ({
  page,
  site,
  hosted,
}) => {
  const origin = await hosted(`<iframe src="${site}safety.html"></iframe>`);
  const scope = `@${JSON.stringify([new URL(origin).origin, '0'])}`;
  const entries = fixture('database-1');
  const [id] = entries.map(([key]) => key).find(Array.isArray);
  await records(page.frames()[1], entries, undefined, `attune-transcripts${scope}`);
  await page
    .frames()[1]
    .evaluate(
      ([key, id]) => localStorage.setItem(key, JSON.stringify({ id, isPrivate: false })),
      [`attune.${scope}open.v1`, id],
    );
  const texts = entries
    .filter(([key]) => Array.isArray(key) && key[0] === id)
    .map(([, { content }]) => content);

  await hosted(BUBBLE, origin);
  await launcher(page).click();
  await expect(said(chatIn(page))).toHaveText(texts);
  await hosted(INLINE + BUBBLE, origin);
  await expectEmpty(chatIn(page));
  await launcher(page).click();
  await expect(said(chatIn(page, 1))).toHaveText(texts);
});

test('a private conversation is never stored, and a quick exit leaves nothing', async ({
  page,
  hosted,
}) => {
  const origin = await hosted(BUBBLE);
  await launcher(page).click();
  const chat = chatIn(page);
  await say(chat, 'saved words');
  await fromMenu(chat, 'New private conversation');
  await expect(said(chat)).toHaveCount(0);
  await say(chat, 'private words');
  await box(chat).fill('unsent words');
  expect(await storedIn(page.frames()[1])).not.toMatch(/private words|draft/);
  await button(chat, 'Quick exit').click();
  await expect(box(chat)).toBeHidden();
  await launcher(page).click();
  await expect(chat.getByText('Nothing here is saved')).toBeVisible();
  await expect(box(chat)).toHaveValue('');
  await fromMenu(chat, 'End the private conversation');
  await expect(said(chat)).toHaveText(['saved words']);

  await box(chat).fill('unsent words');
  await page
    .locator('attune-chat')
    .evaluate((element, url) => element.setAttribute('exit-url', url), `${origin}weather`);
  await button(chat, 'Menu').click();
  await chat.getByRole('dialog').getByText('Quick exit').click();
  await page.waitForURL('**/weather');
  await launcher(page).click();
  await expect(chat.getByText('Nothing here is saved')).toBeVisible();
  expect(await storedIn(page.frames()[1])).not.toMatch(/words|draft/);
});

test('a widget uses only its own proxy, and remembers the answer', async ({
  page,
  context,
  hosted,
  allowed,
}) => {
  const server = await startChatServer();
  allowed.push(server.baseUrl);
  const proxied = `<attune-chat mode="inline" endpoint="${server.baseUrl}" model="kind"></attune-chat>`;
  const origin = await hosted(INLINE);
  await expectEmpty(chatIn(page));
  const other = await context.newPage();
  await other.goto(origin);
  await expectEmpty(chatIn(other));

  await hosted(proxied, origin);
  const chat = chatIn(page);
  await button(chat, 'No thanks').click();
  await page.reload();
  await expectEmpty(chat);
  await expect(button(chat, 'No thanks')).toHaveCount(0);
  await fromMenu(chat, 'Offer the larger model again');
  await button(chat, 'See what it is sent').click();
  await button(chat, 'Agree and turn on').click();
  await say(chat, 'my cat is ill');
  await expect(said(chatIn(other))).toHaveText(['my cat is ill']);
  await expect(chatIn(other).getByText('Messages go to')).toHaveCount(0);

  await hosted(INLINE, origin);
  await expect(said(chat)).toHaveCount(1);
  await expect(chat.getByText('Messages go to')).toHaveCount(0);
  await hosted(proxied, origin);
  await expect(chat.getByText('Messages go to')).toBeVisible();
  server.close();
});
