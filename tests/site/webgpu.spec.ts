import { expect, ready, replies, send, talk, talkAcrossReload, test } from './helpers';

test('a software adapter is passed over unless it is asked for', async ({ page }) => {
  await page.goto('safety.html');
  const isSoftware = await page.evaluate(
    async () => (await navigator.gpu.requestAdapter()).info.isFallbackAdapter,
  );
  await page.goto('./');
  await ready(page, isSoftware ? 'wasm' : 'webgpu');
});

test('talk, reload and go on', async ({ page }) => {
  await page.goto('./?backend=webgpu');
  await ready(page, 'webgpu');
  await talkAcrossReload(page, 'webgpu');
});

test('a reply is finished on WebAssembly when the device is lost', async ({ page, browser }) => {
  await page.goto('./?backend=webgpu');
  await ready(page, 'webgpu');
  await send(page, 'I got the job!');
  await expect(page.locator('summary')).toBeVisible();
  await (await browser.newBrowserCDPSession()).send('Browser.crashGpuProcess');
  await expect(replies(page)).toHaveText([/job|congrat/i]);
  await ready(page, 'wasm');
  expect(await talk(page, 'I start on Monday')).toMatch(/\w+ \w+/);
});

test('after one killed start it takes WebAssembly, and after two it waits', async ({ context }) => {
  await context.route('**/*.safetensors', () => {});
  async function killWhileStarting() {
    const page = await context.newPage();
    await Promise.all([
      context.waitForEvent('request', (request) => request.url().endsWith('.safetensors')),
      page.goto('./?backend=webgpu'),
    ]);
    // A killed tab gets no `pagehide`, so nothing that it would do on leaving is done.
    await page.evaluate(() => (Storage.prototype.removeItem = () => {}));
    await page.close();
  }
  await killWhileStarting();
  await killWhileStarting();

  await context.unrouteAll({ behavior: 'ignoreErrors' });
  const page = await context.newPage();
  await page.goto('./?backend=webgpu');
  await expect(page.getByRole('alert')).toContainText('closed twice while starting');
  await page.getByRole('button', { name: 'Load the models' }).click();
  await ready(page, 'wasm');
  await page.reload();
  await ready(page, 'webgpu');
});
