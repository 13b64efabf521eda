/** A server for the built site and the benchmark's page, and browsers to visit them with. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { launch, type Browser, type Page } from 'puppeteer-core';
import sirv, { type RequestHandler } from 'sirv';
import { isolationFor } from '../common/isolation';
import { remote, type Remote } from './calls';
import type { PageApi } from './page';
import { GGUF_PATH } from './script';

const PAGE_FOLDER = 'node_modules/.cache/attune-bench/page';
const PAGE_PATH = '/bench/';
const WEIGHTS_PATH = '/weights/';
/** Unless it is asked, a headless browser leaves a hardware GPU alone, and gives no software adapter. */
const WITH_GPU = ['--enable-gpu', '--enable-unsafe-webgpu', '--enable-unsafe-swiftshader'];

export interface Visit {
  browser: Browser;
  page: Page;
  /** Only on the benchmark's page. */
  bench: Remote<PageApi>;
}

interface Visiting {
  path?: string;
  webgpu?: boolean;
}

export class Stage {
  private readonly server = createServer();
  browserVersion = '';

  constructor(private readonly browserPath: string) {}

  /** `weights` is the folder that is served in place of the site's own. */
  async open(weights: string, gguf: (() => Promise<Buffer>) | undefined): Promise<void> {
    // Scripts and WebAssembly may be cached, as the app's service worker has them.
    const serve = (folder: string): RequestHandler => sirv(folder, { maxAge: 3600 });
    const site = serve('dist');
    const folders = Object.entries({
      [PAGE_PATH]: serve(PAGE_FOLDER),
      [WEIGHTS_PATH]: serve(weights),
    });
    this.server.on('request', (request, response) => {
      response.setHeaders(new Map(Object.entries(isolationFor(request.headers['user-agent']))));
      const { url = '' } = request;
      if (gguf && url === GGUF_PATH) {
        void gguf().then((file) => response.setHeader('Content-Length', file.length).end(file));
        return;
      }
      const [path, handler] = folders.find(([start]) => url.startsWith(start)) ?? ['/', site];
      request.url = url.slice(path.length - 1);
      handler(request, response);
    });
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
  }

  /** Gives a task a new browser, whose profile is on disk as a visitor's is. */
  async visit<Result>(
    task: (visit: Visit) => Promise<Result>,
    { path = PAGE_PATH, webgpu = false }: Visiting = {},
  ): Promise<Result> {
    const browser = await launch({
      executablePath: this.browserPath,
      // The recorder would keep a copy of each download in the process whose memory is measured.
      networkEnabled: false,
      protocolTimeout: 0,
      args: [
        '--no-sandbox',
        '--disable-quic',
        '--js-flags=--expose-gc',
        ...(webgpu ? WITH_GPU : ['--disable-gpu']),
      ],
    });
    try {
      const page = await browser.newPage();
      this.browserVersion = (await browser.version()).replace(/^.*\//, '');
      await page.goto(`http://127.0.0.1:${(this.server.address() as AddressInfo).port}${path}`);
      const bench = remote<PageApi>((call) => page.evaluate((sent) => window.bench(sent), call));
      return await task({ browser, page, bench });
    } finally {
      await browser.close();
    }
  }

  close(): void {
    this.server.close();
  }
}
