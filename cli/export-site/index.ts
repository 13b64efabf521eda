/** `attune export-site`: the static site with an organisation's settings, ready to upload. */
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import * as z from 'zod/mini';
import { readConfig } from '../../api/config-file';
import { openFolder, openMatcher, openPaperFolder, readIn } from '../../api/folder';
import { sum } from '../../common/arrays';
import { InputError, messageOf } from '../../common/errors';
import { MATCHER_FOLDER } from '../../models/matcher';
import { PAPER_FOLDER, paperFiles } from '../../models/paper/manifest';
import {
  allFiles,
  filesForChat,
  filesOf,
  MANIFEST_PATH,
  parseManifest,
  type Manifest,
  type WeightFile,
} from '../../models/weights/manifest';
import { PLAIN_SITE, type Site } from '../../safety/site';
import { Dialogue } from '../../workers/dialogue/dialogue';
import { describedIn } from '../../workers/dialogue/directory';
import type { MatcherSource } from '../../workers/weights/matcher';
import { madeLarge, openEngine, type Folders } from '../weights';
import { configure } from './configure';
import { replace, textOf, type Files } from './files';
import { reviewPage } from './review';

export interface ExportOptions {
  config?: string;
  encoding: string;
  large?: boolean;
}

/** Lists what an export wrote, so that the next can replace it and nothing else. */
const RECORD = '.attune-export.json';
const recordSchema = z.object({ version: z.literal(1), files: z.array(z.string()) });

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(join(folder, path), { throwIfNoEntry: false })?.isFile())
    .map((path) => path.replaceAll(sep, '/'));
}

/** Puts a folder's manifest and its listed files under `name` in the site's weights. */
async function addSubfolder(
  files: Files,
  name: string,
  folder: string,
  listed: WeightFile[],
): Promise<void> {
  files.set(`weights/${name}${MANIFEST_PATH}`, readFileSync(join(folder, MANIFEST_PATH)));
  for (const file of listed) files.set(`weights/${name}${file.path}`, await readIn(folder, file));
}

/** The set that was named, or else the one in the weight folder, or else the shipped one. */
async function addPaper(files: Files, site: string, { main, paper }: Folders): Promise<void> {
  const usual = [main, join(site, 'weights')].map((each) => join(each, PAPER_FOLDER));
  const folder = paper ?? usual.find((each) => existsSync(join(each, MANIFEST_PATH)));
  if (folder === undefined) {
    console.error("This build lacks the paper's weight set, so the site will too.");
    return;
  }
  const { manifest } = await openPaperFolder(folder);
  await addSubfolder(files, PAPER_FOLDER, folder, paperFiles(manifest));
}

/** The manifest lists the large listener, which is always the shipped one, only if the site has it. */
async function addWeights(files: Files, site: string, { main, isLarge }: Folders): Promise<void> {
  const source = await openFolder(main);
  for (const file of allFiles(source.manifest))
    files.set(`weights/${file.path}`, await source.read(file));

  const shipped = join(site, 'weights');
  const listed = (folder: string): { large?: unknown } =>
    JSON.parse(readFileSync(join(folder, MANIFEST_PATH), 'utf8')) as object;
  const manifest = { ...listed(main), large: isLarge ? listed(shipped).large : undefined };
  replace(files, `weights/${MANIFEST_PATH}`, JSON.stringify(manifest));
  if (!isLarge) return;
  const large = await madeLarge(shipped);
  for (const file of filesOf(large.manifest.listener))
    files.set(`weights/${file.path}`, await large.read(file));
}

const manifestOf = (files: Files): Manifest =>
  parseManifest(Buffer.from(textOf(files, `weights/${MANIFEST_PATH}`)));

async function gather(
  site: string,
  folders: Folders,
  settings: Site,
  matcher: MatcherSource | undefined,
): Promise<Files> {
  const isWanted = (path: string): boolean =>
    !path.startsWith('.') && (!path.startsWith('weights/') || path === `weights/${MANIFEST_PATH}`);
  const files: Files = new Map(
    filesIn(site)
      .filter(isWanted)
      .map((path) => [path, readFileSync(join(site, path))]),
  );
  await addWeights(files, site, folders);
  await addPaper(files, site, folders);
  if (matcher)
    await addSubfolder(
      files,
      MATCHER_FOLDER,
      join(folders.shipped, MATCHER_FOLDER),
      filesOf(matcher.manifest),
    );
  const built = {
    matcher: matcher?.manifest,
    exported: manifestOf(files),
    shipped: parseManifest(readFileSync(join(site, 'weights', MANIFEST_PATH))),
    licences: textOf(files, 'licences.txt'),
  };
  configure(files, settings);
  const { runtime, directory } = await openEngine({ ...folders, isLarge: false }, settings);
  files.set('review.html', await reviewPage(new Dialogue(runtime, { directory }), built));
  // Without it, GitHub Pages would run the site through Jekyll.
  return files.set('.nojekyll', '');
}

/** The files of an earlier export. Any other folder must have nothing that could be overwritten. */
function earlierIn(folder: string, files: Files): string[] {
  const record = join(folder, RECORD);
  const { files: listed = [] } = existsSync(record)
    ? recordSchema.parse(JSON.parse(readFileSync(record, 'utf8')))
    : {};
  const clash = [...files.keys()].find(
    (path) => path !== '.nojekyll' && !listed.includes(path) && existsSync(join(folder, path)),
  );
  if (clash)
    throw new InputError(
      `it has its own ${clash}, which would be overwritten. Choose an empty folder.`,
    );
  return listed.filter((path) => !relative(folder, resolve(folder, path)).startsWith('..'));
}

export async function exportSite(
  site: string,
  folder: string,
  folders: Folders,
  { config, encoding, large }: ExportOptions,
): Promise<void> {
  const settings = config === undefined ? PLAIN_SITE : await readConfig(config, encoding);
  const matcher = describedIn(settings).length > 0 ? await openMatcher(folders.shipped) : undefined;
  const files = await gather(
    site,
    large ? { ...folders, isLarge: true } : folders,
    settings,
    matcher,
  );
  try {
    const earlier = earlierIn(folder, files);
    const note = (paths: string[]): void => {
      writeFileSync(
        join(folder, RECORD),
        JSON.stringify({ version: 1, files: [...new Set(paths)] }),
      );
    };
    mkdirSync(folder, { recursive: true });
    note([...earlier, ...files.keys()]);
    for (const [path, content] of files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
    for (const path of earlier) if (!files.has(path)) rmSync(join(folder, path), { force: true });
    note([...files.keys()]);
  } catch (error) {
    throw new InputError(`Can't export to ${folder}: ${messageOf(error)}`);
  }
  for (const { name, purpose } of settings.lines)
    if (!purpose)
      console.error(
        `"${name}" has no purpose, so it is offered as a crisis line. If it is not one, give it a purpose.`,
      );
  const weights = [
    filesForChat(manifestOf(files)),
    matcher ? filesOf(matcher.manifest) : [],
  ].flat();
  console.log(
    `A first visit downloads ${Math.round(sum(weights.map(({ bytes }) => bytes)) / 1e6)} MB of weights.`,
  );
  console.log(
    `The site is in ${folder}. Preview it with "attune serve ${folder}", and have ${join(folder, 'review.html')} read before it goes up.`,
  );
}
