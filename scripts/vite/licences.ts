/** Writes `licences.txt`: the licence of each package that is bundled, in the page or in the worker. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const folders = new Set<string>();

function entryFor(folder: string): string {
  const { name, version, license } = JSON.parse(
    readFileSync(join(folder, 'package.json'), 'utf8'),
  ) as Record<string, string>;
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  return `## ${name} ${version}: ${license}\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`;
}

/** The worker's build notes its packages, and the page's, which ends later, `writes` them all. */
export function licences({ writes }: { writes: boolean }): Plugin {
  return {
    name: 'licences',
    generateBundle(_, bundle) {
      for (const id of Object.values(bundle).flatMap((file) =>
        file.type === 'chunk' ? file.moduleIds : [],
      )) {
        const folder = /^[^\0]*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(
          id.replaceAll('\\', '/'),
        )?.[0];
        if (folder) folders.add(folder);
      }
      const source = ['.', ...[...folders].sort()].map(entryFor).join('\n');
      if (writes) this.emitFile({ type: 'asset', fileName: 'licences.txt', source });
    },
  };
}
