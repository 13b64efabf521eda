/** The docs' examples, run as they are written. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { writeFileSync } from 'node:fs';
import sirv from 'sirv';
import { build } from 'vite';
import { startChatServer } from '../chat-server';
import { examplesIn, expect, replies, test } from './helpers';

test("the API's examples print the same under Node and in a browser", async ({
  page,
  allowed,
}, info) => {
  const chat = await startChatServer();
  const code = examplesIn('api', 'js')
    .join('\n')
    .replace('http://localhost:8080/v1', chat.baseUrl)
    .replace('NAME', 'kind');
  writeFileSync(info.outputPath('example.js'), code);
  const inNode = (
    await promisify(execFile)(process.execPath, [info.outputPath('example.js')])
  ).stdout
    .trim()
    .split('\n');
  expect(inNode.join('\n')).toMatch(/^disappointed\nlocal \w.* .*\nThat\nThat sounds\n/);

  const imports = JSON.stringify({ imports: { 'attune-chat': '/build/browser.js' } });
  const html = `<script type="importmap">${imports}</script><script type="module">${code}</script>`;
  const onNoMatch = (_, response) => response.setHeader('content-type', 'text/html').end(html);
  const files = createServer(sirv('.', { dev: true, extensions: [], onNoMatch }));
  await once(files.listen(0, '127.0.0.1'), 'listening');
  const root = `http://127.0.0.1:${files.address().port}/`;
  allowed.push(root, chat.baseUrl);
  const printed = [];
  page.on('console', (message) => message.type() === 'log' && printed.push(message.text()));
  await page.goto(root);
  // Relaxed SIMD, which Node 20 lacks, rounds otherwise, and that can tip a close choice of words.
  const toFirstStop = (lines) => lines.map((line) => line.replace(/^(local [^.]*)\..*/, '$1'));
  await expect.poll(() => toFirstStop(printed)).toEqual(toFirstStop(inNode));
  chat.close();
  files.close().closeAllConnections();
});

test("the widget's React example sends, and hears of the reply", async ({ page, site }, info) => {
  const entry = info.outputPath('example.tsx');
  const mounting =
    "import { createRoot } from 'react-dom/client';\ncreateRoot(document.querySelector('div')).render(<Support />);";
  writeFileSync(entry, examplesIn('widget', 'tsx')[0] + mounting);
  const [{ output }] = await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    define: { 'process.env.NODE_ENV': '"production"' },
    build: { write: false, lib: { entry, formats: ['iife'], name: 'example' } },
  });
  await page.route(`${site}host`, (route) =>
    route.fulfill({
      contentType: 'text/html',
      body: '<script src="widget.js"></script><div></div>',
    }),
  );
  await page.goto('host');
  await page.addScriptTag({ content: output[0].code });
  await page.getByRole('button', { name: 'Talk it through' }).click();
  await expect(replies(page.frameLocator('iframe'))).toHaveCount(1);
  await expect(page.getByText('2 messages')).toBeVisible();
});
