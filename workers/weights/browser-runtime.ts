/** The engine in a browser: downloaded weights, on WebGPU where it will do. */
import { openCpu } from '../../models/ops/cpu';
import { openWebGpu } from '../../models/ops/webgpu';
import { Download } from './download';
import { PaperDownload } from './paper-download';
import type { LoadOptions } from '../wire';
import { Runtime } from './runtime';

export interface InBrowser {
  download: Download;
  paperDownload: PaperDownload;
  runtime: Runtime;
}

export async function openInBrowser({ weightsUrl, backend }: LoadOptions): Promise<InBrowser> {
  const download = await Download.open(weightsUrl);
  const allowSoftware = backend === 'webgpu';
  const runtime = new Runtime(download, {
    openGpu: backend === 'wasm' ? undefined : () => openWebGpu({ allowSoftware }),
    openCpu,
  });
  return { download, paperDownload: new PaperDownload(runtime, weightsUrl), runtime };
}
