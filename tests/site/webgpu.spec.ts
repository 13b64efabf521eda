import { diagnose, expect, ready, replies, send, storedSegments, talk, test } from './helpers';

async function hasSoftwareAdapter(page) {
  await page.goto('safety.html');
  return page.evaluate(async () => (await navigator.gpu.requestAdapter()).info.isFallbackAdapter);
}

test('a software adapter is passed over unless it is asked for', async ({ page }) => {
  const isSoftware = await hasSoftwareAdapter(page);
  await page.goto('./');
  await ready(page, isSoftware ? 'wasm' : 'webgpu');
});

test('the diagnostics check a software adapter, and time only a real one', async ({ page }) => {
  const isSoftware = await hasSoftwareAdapter(page);
  await page.goto('./');
  const [, gpu, cpu] = (await diagnose(page)).split('\n\n');
  expect(gpu).toMatch(/^WebGPU\nAdapter: .+\nKnown answers: passed\n/);
  expect(gpu).toMatch(isSoftware ? /\nNot timed\. .* software .*$/ : /\nA turn: /);
  expect(/\d ms/.test(gpu)).toBe(!isSoftware);
  expect(cpu).toContain('A turn: ');
});

test('talk, reload and go on', async ({ page }) => {
  await page.goto('./?backend=webgpu');
  await ready(page, 'webgpu');
  const first = await talk(page, 'my dog died this morning');
  await expect(page.locator('summary')).toHaveText(/Sounds (sad|devastated)/);
  await expect.poll(() => storedSegments(page)).toBeGreaterThan(1);
  await ready(page, 'webgpu');

  await page.reload();
  await expect(replies(page)).toHaveText([first]);
  expect(await talk(page, 'yes')).not.toBe(first);
  await ready(page, 'webgpu');
});

test('a reply is finished on WebAssembly when the device is lost', async ({ page, browser }) => {
  await page.goto('./?backend=webgpu');
  await ready(page, 'webgpu');
  await send(page, 'I got the job!');
  await expect(page.locator('summary')).toBeVisible();
  await (await browser.newBrowserCDPSession()).send('Browser.crashGpuProcess');
  await expect(replies(page)).toHaveAttribute('data-source', 'local');
  // If the first reply beat the crash, it is this one that meets it.
  expect(await talk(page, 'I start on Monday')).toMatch(/\w+ \w+/);
  await ready(page, 'wasm');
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
