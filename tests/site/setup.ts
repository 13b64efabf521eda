/** Copies the built site with a stand-in for its listener, which is large and slow. */
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { sha256 } from '../../common/sha256';

export const SITE = 'node_modules/.cache/attune-site';
const STAND_IN = 'tests/fixtures/stand-in';

export default async function copySite() {
  rmSync(SITE, { recursive: true, force: true });
  const isListener = (path) =>
    /^weights\/(listener|standard|large)$/.test(relative('dist', path).replaceAll(sep, '/'));
  cpSync('dist', SITE, { recursive: true, filter: (path) => !isListener(path) });
  cpSync(join(STAND_IN, 'listener'), join(SITE, 'weights/listener'), { recursive: true });

  const built = readFileSync('dist/weights/manifest.json', 'utf8');
  const { listener } = JSON.parse(readFileSync(join(STAND_IN, 'manifest.json'), 'utf8'));
  const manifest = JSON.stringify({ ...JSON.parse(built), listener });
  writeFileSync(join(SITE, 'weights/manifest.json'), manifest);
  const worker = readFileSync('dist/sw.js', 'utf8');
  writeFileSync(join(SITE, 'sw.js'), worker.replace(await sha256(built), await sha256(manifest)));
}
