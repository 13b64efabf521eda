/** The main flow in WebKitGTK. It needs `WebKitWebDriver` (Debian's webkit2gtk-driver) and a display. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { startChatServer } from '../chat-server';
import { expect, test as base } from '../site/helpers';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

const test = base.extend({
  /** Sends one WebDriver command in a new session. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here
  webkit: async ({}, use) => {
    const port = await freePort();
    const driver = spawn('WebKitWebDriver', [`--port=${port}`]);
    await once(driver, 'spawn');
    async function call(path, body, method = 'POST') {
      const response = await fetch(`http://127.0.0.1:${port}${path}`, {
        method,
        body: JSON.stringify(body),
      });
      const { value } = await response.json();
      if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
      return value;
    }
    await expect(() => call('/status', undefined, 'GET')).toPass({ timeout: 10_000 });
    const { sessionId, capabilities } = await call('/session', { capabilities: {} });
    console.log(capabilities.browserName, capabilities.browserVersion);
    await use((path, body = {}) => call(`/session/${sessionId}${path}`, body));
    await call(`/session/${sessionId}`, undefined, 'DELETE');
    driver.kill();
  },
});

test.use({ folder: 'dist' });

test('talk, reload, go on, read the journal, and use a remote model', async ({ site, webkit }) => {
  const texts = (selector) =>
    webkit('/execute/sync', {
      script: 'return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)',
      args: [selector],
    });
  const reads = (selector, ...patterns) =>
    expect
      .poll(() => texts(selector), { timeout: 120_000 })
      .toEqual(patterns.map((each) => expect.stringMatching(each)));
  async function act(xpath, action, body) {
    await expect(() => webkit('/element', { using: 'xpath', value: xpath })).toPass({
      timeout: 30_000,
    });
    const [id] = Object.values(await webkit('/element', { using: 'xpath', value: xpath }));
    await webkit(`/element/${id}/${action}`, body);
  }
  const type = (xpath, text) => act(xpath, 'value', { text });
  const say = (text) => type('//textarea', `${text}\uE007`);

  await webkit('/url', { url: site });
  await say('my dog died this morning');
  await reads('[data-role=assistant]', /sorry|loss|losing|sad|painful|hard/i);
  await webkit('/refresh');
  await say('he was twelve');
  await reads('[data-role=assistant]', /\w/, /\w/);

  await webkit('/url', { url: `${site}#journal` });
  await reads('.legend li', /Low/);

  const server = await startChatServer();
  await webkit('/url', { url: `${site}#remote` });
  await act('//option[.="Another"]', 'click');
  await type('//label[.="Base URL"]/input', server.baseUrl);
  await type('//label[.="Model"]/input', 'kind\uE007');
  await act('//button[.="Agree and turn on"]', 'click');
  await act('//a[.="Chat"]', 'click');
  await say('thank you');
  await reads('[data-role=assistant][data-source=remote]', /What happened next/);
  server.close();
});
