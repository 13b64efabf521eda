/** A host's page on another site, under a strict policy, with storage as users have it. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { launchOptions } from '../launch';
import { button, test as base } from './helpers';

const HOST_STYLE =
  '* { color: red !important; font-size: 40px !important } button, iframe { display: none !important } #own { display: block !important } body { height: 3000px }';

/** Notes all that the host's page is told. */
const LISTENER = `window.told = []; window.raw = [];
  addEventListener('message', ({ data }) => raw.push(data));
  for (const name of ['ready', 'open', 'close', 'message', 'error'])
    document.addEventListener(name, ({ detail }) => told.push([name, detail?.role ?? detail?.code].join(' ').trim()), true);`;

export const test = base.extend({
  /** Gives a function that opens a page with some markup, on a new origin unless it is given one. */
  hosted: async ({ page, site, allowed }, use) => {
    const servers = [];
    let markup;
    await use(async (body, origin = undefined, headers = {}) => {
      markup = body;
      if (!origin) {
        const server = createServer(({ url }, response) => {
          const policy = `default-src 'none'; img-src 'self'; style-src 'self'; script-src 'self' ${site}; frame-src ${site}; require-trusted-types-for 'script'`;
          const [type, content] = {
            '/host.js': ['javascript', LISTENER],
            '/host.css': ['css', HOST_STYLE],
          }[url] ?? [
            'html',
            `<!doctype html><link rel="stylesheet" href="host.css"><script src="host.js"></script><button id="own">Own</button><script src="${site}widget.js"></script>${markup}`,
          ];
          response
            .writeHead(200, {
              'content-type': `text/${type}; charset=utf-8`,
              'content-security-policy': policy,
              ...headers,
            })
            .end(content);
        });
        await once(server.listen(0, '127.0.0.1'), 'listening');
        servers.push(server);
        origin = `http://localhost:${server.address().port}/`;
        allowed.push(origin);
      }
      await page.goto(origin);
      return origin;
    });
    for (const server of servers) server.close().closeAllConnections();
  },
});

// Playwright's own flags deny storage to a frame from another site. Any list of ours replaces its list.
const { args, ...rest } = launchOptions({ webgpu: false });
export const withFlag = (flag) => ({ ...rest, args: [...args, flag] });
export const AS_USERS_HAVE_IT = { launchOptions: withFlag('--disable-features=Translate') };

export const chatIn = (page, index = 0) =>
  page.locator('attune-chat').nth(index).frameLocator('iframe');
export const launcher = (page) => page.getByRole('button', { name: /^(Open|Close) the chat:/ });
export const call = (page, method, text) =>
  page
    .locator('attune-chat')
    .first()
    .evaluate((chat, [name, value]) => chat[name](value), [method, text]);
export const told = (page) => page.evaluate(() => window.told);

/** For tests that need no reply but the gate's own. */
export const withoutModels = (context) => context.route('**/assets/worker-*', () => {});

export async function fromMenu(chat, title) {
  await button(chat, 'Menu').click();
  await chat.getByRole('dialog').getByText(title, { exact: true }).dblclick();
}
