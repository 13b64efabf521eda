/** Puts an organisation's settings, name, logo and colour into the built site's files. */
import { colord, extend } from 'colord';
import a11y from 'colord/plugins/a11y';
import { linksOf } from '../../hosting/links';
import { SITE_ELEMENT, type PageSite, type Site } from '../../safety/site';
import { html } from '../html';
import { rename, replace, rewrite, textOf, type Files } from './files';
import { readLogo, type Logo } from './logo';

extend([a11y]);

const PAGES = ['index.html', 'embed.html', 'safety.html'];
/** The fill, in each theme, on which the accent has least contrast: `--bubble` in `theme.css`. */
const GROUNDS = { light: '#efe6d5', dark: '#352f29' };

/** The colour, made darker or lighter until text in it can be read. */
export function readableOn(theme: keyof typeof GROUNDS, colour: string): string {
  let shade = colord(colour);
  while (!shade.isReadable(GROUNDS[theme])) shade = shade.lighten(theme === 'dark' ? 0.02 : -0.02);
  return shade.toHex();
}

const inScript = (value: object): string => JSON.stringify(value).replaceAll('<', '\\u003c');

function useLogo(files: Files, { bytes, icon }: Logo): void {
  for (const path of ['icon-192.png', 'icon-512.png']) replace(files, path, undefined);
  replace(files, 'icon.svg', bytes);
  rename(files, 'icon.svg', icon.src);
  for (const page of [...PAGES, 'widget.html'])
    rewrite(files, page, (text) =>
      text.replace(' type="image/svg+xml"', '').replace(/icon(?:\.svg|-192\.png)/g, icon.src),
    );
}

function useName(files: Files, name: string): void {
  for (const page of PAGES)
    rewrite(files, page, (text) => text.replace(/\bAttune\b/g, () => html`${name}`.markup));
}

function brandInstalledApp(files: Files, name: string | undefined, logo: Logo | undefined): void {
  rewrite(files, 'manifest.webmanifest', (text) =>
    JSON.stringify({
      ...(JSON.parse(text) as object),
      ...(name && { name, short_name: name }),
      ...(logo && { icons: [logo.icon] }),
    }),
  );
}

export function configure(files: Files, site: Site): void {
  const { name, colour, protocol } = site;
  const logo = site.logo === undefined ? undefined : readLogo(site.logo);
  if (logo) useLogo(files, logo);
  if (name) useName(files, name);
  brandInstalledApp(files, name, logo);

  const inPage: PageSite = {
    ...site,
    isExported: true,
    logo: logo?.icon.src,
    accent: colour && `light-dark(${readableOn('light', colour)}, ${readableOn('dark', colour)})`,
    links: linksOf(site),
  };
  const tag = `<script type="application/json" id="${SITE_ELEMENT}">${inScript(inPage)}</script>`;
  for (const page of [...PAGES, 'widget.html'])
    rewrite(files, page, (text) => text.replace('</head>', () => `${tag}</head>`));
  // The launcher is drawn on the host's page, before the frame has loaded.
  const defaults = inScript({ title: name, accent: colour });
  files.set('widget.js', `{const attuneDefaults=${defaults};${textOf(files, 'widget.js')}\n}`);

  if (protocol) {
    const notice =
      '<p class="notice">This copy has its own protocol. The figures here are for the shipped one. <a href="review.html">Read all of its wording</a>.</p>';
    rewrite(files, 'safety.html', (text) =>
      text.replace(/<details id="protocol">[^]*<\/details>/, '').replace('</h1>', `</h1>${notice}`),
    );
  }
  if (!site.remoteModels)
    for (const path of files.keys())
      if (path.startsWith('assets/openai-')) replace(files, path, undefined);
}
