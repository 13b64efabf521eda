/** The engine in a browser: downloaded weights, on WebGPU where it will do. */
import { once } from '../../common/once';
import { MATCHER_FOLDER, type MatcherManifest } from '../../models/matcher';
import { openCpu } from '../../models/ops/cpu';
import type { Threads } from '../../models/ops/cpu/threads';
import type { Ops } from '../../models/ops/ops';
import { openWebGpu } from '../../models/ops/webgpu';
import { PAPER_FOLDER, type PaperManifest } from '../../models/paper/manifest';
import { withLarge } from '../../models/weights/manifest';
import type { LoadOptions } from '../wire';
import { Paper } from '../writers/paper/pair';
import { unlessSlower } from './backend-choice';
import { Download, LARGE, MATCHER, PAPER, STANDARD } from './download';
import { embedOn, type Embed } from './matcher';
import { Runtime } from './runtime';

export interface InBrowser {
  runtime: Runtime;
  download: Download;
  /** Nothing of the paper's set is fetched until one of these is used. */
  paper: Paper;
  paperDownload: () => Promise<Download<PaperManifest>>;
  /** Nor of the matcher. */
  embed: Embed;
  matcherDownload: () => Promise<Download<MatcherManifest>>;
}

export async function openInBrowser(
  { weightsUrl, backend, isLarge }: LoadOptions,
  threads?: Threads,
): Promise<InBrowser> {
  const download = await Download.openAs(isLarge ? LARGE : STANDARD, weightsUrl);
  const manifest = isLarge ? withLarge(download.manifest) : download.manifest;
  const openGpu = async (): Promise<Ops> =>
    backend === 'webgpu'
      ? openWebGpu({ allowSoftware: true })
      : unlessSlower(await openWebGpu({ allowSoftware: false }), threads?.count ?? 1);
  const runtime = new Runtime(
    { manifest, read: (file) => download.read(file) },
    {
      openGpu: backend === 'wasm' ? undefined : openGpu,
      openCpu,
      threads,
    },
  );
  const paperDownload = once(() => Download.openAs(PAPER, weightsUrl + PAPER_FOLDER));
  const matcherDownload = once(() => Download.openAs(MATCHER, weightsUrl + MATCHER_FOLDER));
  const embed = embedOn(runtime, matcherDownload);
  return {
    runtime,
    download,
    embed,
    matcherDownload,
    paper: new Paper(runtime, paperDownload),
    paperDownload,
  };
}
