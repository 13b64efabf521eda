/** The web app's manifest, and the service worker that keeps the site for offline use. */
import type { PluginOption } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

export function offline(): PluginOption {
  return VitePWA({
    injectRegister: false,
    registerType: 'prompt',
    includeManifestIcons: false,
    manifest: {
      name: 'Attune',
      short_name: 'Attune',
      description: 'An AI listener that runs on your own device.',
      theme_color: '#faf5ec',
      background_color: '#faf5ec',
      icons: [192, 512].flatMap((size) =>
        (['any', 'maskable'] as const).map((purpose) => ({
          src: `icon-${size}.png`,
          sizes: `${size}x${size}`,
          type: 'image/png',
          purpose,
        })),
      ),
    },
    workbox: {
      cacheId: 'attune',
      clientsClaim: true,
      inlineWorkboxRuntime: true,
      navigateFallback: null,
      ignoreURLParametersMatching: [/./],
      // The worker keeps the shards itself. Their manifest is here, so that they change with the code.
      globPatterns: ['**/*.{html,js,css,svg,png}', 'weights/manifest.json'],
      globIgnores: ['assets/openai-*.js'],
      runtimeCaching: [
        {
          urlPattern: /\/assets\/openai-[^/]*\.js$/,
          handler: 'CacheFirst',
          options: { cacheName: 'attune-remote' },
        },
      ],
    },
  });
}
