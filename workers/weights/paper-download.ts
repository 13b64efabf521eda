/** The paper's pair in a browser. Nothing is fetched until it is first used. */
import { PAPER_FOLDER, type PaperManifest } from '../../models/paper/manifest';
import { Download } from './download';
import { Paper } from '../writers/paper/pair';
import type { Progress } from '../wire';
import type { Runtime } from './runtime';

export class PaperDownload {
  onProgress: ((progress: Progress) => void) | undefined;
  readonly paper: Paper;
  /** It outlives a failure, so that another try keeps what had arrived. */
  private download: Download<PaperManifest> | undefined;

  constructor(
    runtime: Runtime,
    private readonly weightsUrl: string,
  ) {
    this.paper = new Paper(runtime, () => this.open());
  }

  get isKept(): boolean {
    return this.download?.cache.keptAll ?? false;
  }

  async open(): Promise<Download<PaperManifest>> {
    this.download ??= await Download.openPaper(this.weightsUrl + PAPER_FOLDER);
    this.download.onProgress = (progress) => this.onProgress?.(progress);
    return this.download;
  }
}
