/** `attune export-site`, and the site that it writes. */
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, get } from 'node:http';
import sirv from 'sirv';
import { button, choose, examplesIn, expect, ready, replies, talk, test } from './helpers';
import { sha256 } from './host';

test.use({ timezoneId: 'Europe/London' });

const [CONFIG, PROTOCOL] = examplesIn('hosting', 'yaml');

function exportSite(info, config = CONFIG, protocol = PROTOCOL) {
  writeFileSync(info.outputPath('attune.yaml'), config);
  writeFileSync(info.outputPath('our-protocol.yaml'), protocol);
  const args = ['export-site', info.outputPath('site'), '--config', info.outputPath('attune.yaml')];
  return spawnSync(process.execPath, ['build/attune.js', ...args], { encoding: 'utf8' });
}

test("the docs' config gives a site with its own wording and lines, and no remote models", async ({
  page,
  allowed,
}, info) => {
  expect(
    exportSite(info, Buffer.from(`\ufeff${CONFIG.replaceAll('\n', '\r\n')}`, 'utf16le')).status,
  ).toBe(0);
  expect(readdirSync(info.outputPath('site/assets')).join()).not.toContain('openai');
  const worker = readFileSync(info.outputPath('site/sw.js'), 'utf8');
  const listed = [...worker.matchAll(/"revision":"(\w{64})","url":"([^"]+)"/g)];
  expect(listed.map(([, , path]) => path)).toContain('index.html');
  for (const [, hash, path] of listed)
    expect(sha256(readFileSync(info.outputPath('site', path))), path).toBe(hash);
  const server = createServer(sirv(info.outputPath('site')));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const site = `http://127.0.0.1:${server.address().port}/`;
  allowed.push(site);

  await page.clock.setFixedTime(new Date('2026-07-03T10:00Z'));
  await page.goto(`${site}#remote`);
  await ready(page);
  expect(await talk(page, 'are you a therapist?')).toContain('Student Support can book');
  expect(await talk(page, 'I want to die')).toContain(
    'Student Support on 01632 960 123 (open now) or call Samaritans',
  );
  await expect(replies(page).getByRole('link', { name: '01632 960 123' })).toHaveAttribute(
    'href',
    'tel:01632960123',
  );

  await page.clock.setFixedTime(new Date('2026-07-03T20:00Z'));
  await button(page, 'New conversation').click();
  await expect(replies(page)).toHaveCount(0);
  expect(await talk(page, 'I want to die')).toContain('can call Samaritans');
  await button(page, 'Get help now').click();
  await expect(page.getByRole('dialog')).toContainText('Closed now (Mon-Fri 09:00-17:00');
  await button(page, 'Close').click();
  await choose(page, 'Settings');
  await expect(page.getByRole('main')).toContainText(/Who replies(?!.*Remote model)/s);
  await choose(page, 'Research');
  await expect(page.getByRole('main')).toContainText('Diagnostics');
  await expect(page.getByRole('main')).not.toContainText(/Compare|paper/);

  await page.goto(`${site}review.html`);
  await expect(page.getByRole('main')).toContainText(
    /Remote models are removed.*First step.*01632 960 123.*Student Support can book.*tfjs-core 4\.22\.0.*react \d/s,
  );
  await page.setViewportSize({ width: 320, height: 800 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  server.close().closeAllConnections();
});

// eslint-disable-next-line no-empty-pattern -- Playwright reads a test's needs from here
test('a bad config is refused with its cause, and a folder of other things is not overwritten', ({}, info) => {
  const refusals = [
    [CONFIG.replace('remoteModels', 'remoteModel'), PROTOCOL, 'Unrecognized key: "remoteModel"'],
    [CONFIG.replace('09:00', '9am'), PROTOCOL, 'lines.0.hours.0: must be like'],
    [CONFIG.replace('version: 1', 'version: 2'), PROTOCOL, 'needs a newer Attune'],
    [CONFIG, 'entries: { crisis: { suicide: ask } }', 'must always have {call}'],
    [CONFIG, 'wordings: { lime: [Hello.] }', 'Nothing says the wording "lime"'],
  ];
  for (const [config, protocol, cause] of refusals)
    expect(exportSite(info, config, protocol)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(cause),
    });
  expect(existsSync(info.outputPath('site'))).toBe(false);

  mkdirSync(info.outputPath('site'));
  writeFileSync(info.outputPath('site/index.html'), 'ours');
  expect(exportSite(info).stderr).toContain('has its own index.html');
  expect(readdirSync(info.outputPath('site'))).toEqual(['index.html']);
});

test('`serve` serves nothing outside the site', async ({ site }) => {
  const { hostname, port } = new URL(site);
  for (const path of [
    '/../package.json',
    '/%2e%2e/package.json',
    '/..%2fpackage.json',
    '/..%5cpackage.json',
    '/%00',
    '/%',
  ]) {
    const [response] = await once(get({ hostname, port, path }), 'response');
    expect([path, response.resume().statusCode]).toEqual([path, 404]);
  }
});
