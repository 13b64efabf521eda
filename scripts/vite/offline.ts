/** The web app's manifest, and the service worker that keeps the site for offline use. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { PluginOption } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

const sha256Of = (path: string): string =>
  createHash('sha256').update(readFileSync(path)).digest('hex');

export function offline(): PluginOption {
  return VitePWA({
    injectRegister: false,
    strategies: 'injectManifest',
    srcDir: 'app/offline/service-worker',
    filename: 'sw.ts',
    includeManifestIcons: false,
    manifest: {
      name: 'Attune',
      short_name: 'Attune',
      description: 'An AI listener that runs on your own device.',
      theme_color: '#faf6ee',
      background_color: '#faf6ee',
      icons: [192, 512].flatMap((size) =>
        (['any', 'maskable'] as const).map((purpose) => ({
          src: `icon-${size}.png`,
          sizes: `${size}x${size}`,
          type: 'image/png',
          purpose,
        })),
      ),
    },
    injectManifest: {
      rollupFormat: 'iife',
      buildPlugins: { vite: [{ name: 'quiet', config: () => ({ logLevel: 'warn' }) }] },
      // The worker keeps the shards itself. Their manifest is here, so that they change with the code.
      globPatterns: [
        '{index,safety}.html',
        'assets/*',
        'icon*',
        'licences.txt',
        'manifest.webmanifest',
        'weights/manifest.json',
      ],
      // Workbox gives an MD5, or nothing for a name with a hash in it. WebCrypto can check neither.
      manifestTransforms: [
        (files) => ({
          manifest: files.map((file) => ({ ...file, revision: sha256Of(`dist/${file.url}`) })),
        }),
      ],
    },
  });
}
