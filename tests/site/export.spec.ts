/** `attune export-site`, and the site that it writes. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, get } from 'node:http';
import {
  button,
  choose,
  examplesIn,
  expect,
  expectAccessible,
  ready,
  replies,
  talk,
  test,
} from './helpers';
import { sha256 } from './host';

test.use({ timezoneId: 'Europe/London' });

const [CONFIG, PROTOCOL] = examplesIn('hosting', 'yaml');

function exportSite(info, config = CONFIG, protocol = PROTOCOL) {
  writeFileSync(info.outputPath('attune.yaml'), config);
  writeFileSync(info.outputPath('our-protocol.yaml'), protocol);
  const args = ['export-site', info.outputPath('site'), '--config', info.outputPath('attune.yaml')];
  return spawnSync(process.execPath, ['build/attune.js', ...args], { encoding: 'utf8' });
}

/** Previews the export as its owner would, and gives its address. */
async function preview(info, allowed, servers) {
  const args = ['serve', info.outputPath('site'), '--port', '0'];
  const server = spawn(process.execPath, ['build/attune.js', ...args]);
  servers.push(() => server.kill());
  const site = /http\S+/.exec(await once(server.stdout, 'data'))[0];
  allowed.push(site);
  return site;
}

const servers = [];
test.afterEach(() => servers.splice(0).forEach((stop) => stop()));

test("the docs' config gives a site with its own wording, line and resource, and no remote models", async ({
  page,
  context,
  allowed,
}, info) => {
  const asWindowsSavesIt = Buffer.from(`\ufeff${CONFIG.replaceAll('\n', '\r\n')}`, 'utf16le');
  expect(exportSite(info, asWindowsSavesIt).status).toBe(0);
  expect(readdirSync(info.outputPath('site/assets')).join()).not.toContain('openai');
  const site = await preview(info, allowed, servers);

  await page.clock.setFixedTime(new Date('2026-07-03T10:00Z'));
  await page.goto(`${site}#remote`);
  await ready(page);
  expect(await talk(page, 'are you a therapist?')).toContain('Student Support can book');
  await expect(replies(page).getByRole('link')).toHaveAttribute(
    'href',
    'https://www.university.example/counselling',
  );
  await talk(page, 'how do i get an extension on my essay');
  await expect(page.getByRole('group', { name: 'Extensions' })).toBeVisible();
  expect(await talk(page, 'I want to die')).toContain(
    'Student Support on 01632 960 123 (open now) or call Samaritans',
  );
  await expect(replies(page).getByRole('link', { name: '01632 960 123' })).toHaveAttribute(
    'href',
    'tel:01632960123',
  );
  await expect(page.getByRole('navigation', { name: 'Help lines' })).toContainText(
    'Student Support',
  );

  await choose(page, 'Settings');
  await expect(page.getByRole('main')).toContainText(/Who replies(?!.*Remote model)/s);
  await choose(page, 'Research');
  await expect(page.getByRole('main')).toContainText('Diagnostics');
  await expect(page.getByRole('main')).not.toContainText(/Compare|paper/);

  const review = await context.newPage();
  await review.goto(`${site}review.html`);
  await expect(review.locator('#summary')).toContainText('wordings: see-a-professional.');
  await expect(review.locator('#samples')).toContainText('Student Support can book');
  await expect(review.locator('#wording')).toContainText(/can book.*Slow breathing/s);
  await expect(review.getByRole('main')).toContainText(/tfjs-core 4\.22\.0.*react \d/s);
  await review.setViewportSize({ width: 320, height: 800 });
  expect(await review.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});

test.describe(() => {
  test.use({
    timezoneId: 'America/New_York',
    locale: 'en-US',
    viewport: { width: 420, height: 800 },
  });

  test("the sample university's export is its own, on another origin too, and knows its closures", async ({
    page,
    allowed,
  }, info) => {
    const args = [
      'export-site',
      info.outputPath('site'),
      '--config',
      'examples/university/attune.yaml',
    ];
    expect(spawnSync(process.execPath, ['build/attune.js', ...args]).status).toBe(0);
    const file = (path) => readFileSync(info.outputPath('site', path));
    const listed = [...String(file('sw.js')).matchAll(/"revision":"(\w{64})","url":"([^"]+)"/g)];
    expect(listed.map(([, , path]) => path)).toEqual(
      expect.arrayContaining(['index.html', 'logo.svg']),
    );
    for (const [, hash, path] of listed) expect(sha256(file(path)), path).toBe(hash);
    expect(JSON.parse(file('manifest.webmanifest'))).toMatchObject({
      name: 'Harbour',
      icons: [{ src: 'logo.svg' }],
    });

    const site = await preview(info, allowed, servers);
    const host = createServer((_, response) =>
      response
        .setHeader('content-type', 'text/html')
        .end(`<!doctype html><script src="${site}widget.js"></script><attune-chat></attune-chat>`),
    );
    await once(host.listen(0, '127.0.0.1'), 'listening');
    servers.push(() => host.close().closeAllConnections());
    allowed.push(`http://127.0.0.1:${host.address().port}/`);
    // A Friday morning in London, within the weekly hours.
    await page.clock.setFixedTime(new Date('2027-01-01T10:00Z'));
    await page.goto(allowed.at(-1));

    const launcher = button(page, 'Open the chat: Harbour');
    await expect(launcher).toHaveCSS('background-color', 'rgb(91, 58, 140)');
    await launcher.click();
    const chat = page.frameLocator('iframe');
    await expect(chat.locator('body')).toContainText(
      /Harbour.*like to talk about.*Harbour is an AI/s,
    );
    await ready(chat);
    await talk(chat, 'is there any help with money? i cant pay my rent');
    await expect(
      chat.getByRole('group', { name: 'Money advice' }).getByRole('link'),
    ).toHaveAttribute('href', 'https://www.university.example/money');
    expect(await talk(chat, 'I want to die')).toMatch(
      /^(?![^]*(?:Student Support|Security))[^]*Samaritans/,
    );
    await button(chat, 'Get help now').click();
    await expect(chat.getByRole('group', { name: 'Student Support' })).toContainText(
      /Closed until Monday, January 4 at 4:00\sAM\. Mon–Fri 04:00–12:00, your time/,
    );

    await page.goto(site);
    await expect(page).toHaveTitle('Harbour');
    await expect(page.locator('.welcome img.logo')).not.toHaveJSProperty('naturalWidth', 0);
    await expect(page.locator('body')).not.toContainText('Attune');
    await talk(page, "what's the number for nightline?");
    await expectAccessible(page);
    await choose(page, 'About');
    await expect(page.getByRole('link', { name: 'Privacy policy' })).toBeVisible();
    await expect(page.getByRole('main')).not.toContainText(/your site|Attune/);

    await page.goto(`${site}review.html`);
    await expect(page.locator('#summary')).toContainText(
      /MiniLM.*The matcher.*Plain statements.*Indirect.*Campus Security.*Signature/s,
    );
    await expect(page.locator('#samples')).not.toContainText('None of the sample messages');
    await page.addStyleTag({ content: 'main > :not(h1, #summary) { display: none }' });
    expect(String(await page.pdf({ format: 'A4' })).match(/\/Type \/Page\b/g)).toHaveLength(2);
  });
});

// eslint-disable-next-line no-empty-pattern -- Playwright reads a test's needs from here
test('a bad config is refused with its cause, and a folder of other things is not overwritten', ({}, info) => {
  const refusals = [
    [CONFIG.replace('remoteModels', 'remoteModel'), PROTOCOL, 'Unrecognized key: "remoteModel"'],
    [CONFIG.replace('9:00-17:00', '9-5'), PROTOCOL, 'lines.0.hours.0: must be like'],
    [`version: 2\n${CONFIG}`, PROTOCOL, 'needs a newer Attune'],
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
