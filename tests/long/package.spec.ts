/** The package as others get it: installed in an empty folder, from `npm pack` and from git. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { examplesIn, expect, ready, talk, test } from '../site/helpers';

const run = (cwd, program, args, input = '') =>
  execFileSync(program, args, { cwd, input, encoding: 'utf8' });

const SOURCES = {
  'npm pack': (folder) =>
    join(folder, run('.', 'npm', ['pack', '--silent', '--pack-destination', folder]).trim()),
  'a git URL': () => `git+${pathToFileURL(resolve('.')).href}`,
};

for (const [name, source] of Object.entries(SOURCES)) {
  test(`from ${name}, the binary, the API and the served site all reply`, async ({
    page,
    allowed,
  }) => {
    const folder = mkdtempSync(join(tmpdir(), 'attune-'));
    writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
    run(folder, 'npm', ['install', '--no-audit', '--no-fund', source(folder)]);
    const binary = join(folder, 'node_modules/.bin/attune');

    const said = JSON.stringify({ messages: [{ role: 'user', content: 'my dog died' }] });
    expect(JSON.parse(run(folder, binary, ['reply', '--json'], said)).messages[1].source).toBe(
      'local',
    );

    writeFileSync(join(folder, 'example.js'), examplesIn('api', 'js')[0]);
    expect(run(folder, process.execPath, ['example.js'])).toMatch(/^disappointed\nlocal \w.* \w+/);

    const server = spawn(binary, ['serve', '--port', '0'], { cwd: folder });
    const [site] = /http\S+/.exec((await once(server.stdout, 'data'))[0]);
    allowed.push(site);
    await page.goto(site);
    await ready(page);
    expect(await talk(page, 'I got the job!')).toMatch(/\w+ \w+/);
    server.kill();

    mkdirSync(join(folder, 'node_modules/@types'), { recursive: true });
    run('.', 'cp', ['-r', 'node_modules/@types/react', join(folder, 'node_modules/@types')]);
    run('.', 'cp', ['-r', 'node_modules/csstype', join(folder, 'node_modules')]);
    writeFileSync(
      join(folder, 'example.tsx'),
      [
        ...examplesIn('widget', 'tsx'),
        examplesIn('api', 'js')[0],
        '// @ts-expect-error\n<attune-chat mode="sideways" />;',
      ].join('\n'),
    );
    const flags = [
      '--noEmit',
      '--strict',
      '--module',
      'nodenext',
      '--jsx',
      'react-jsx',
      '--types',
      'react',
      '--lib',
      'es2022,dom',
    ];
    expect(
      run(folder, process.execPath, [
        resolve('node_modules/typescript/bin/tsc'),
        ...flags,
        'example.tsx',
      ]),
    ).toBe('');
    rmSync(folder, { recursive: true });
  });
}
