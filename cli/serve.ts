/** `attune serve`: the built site or an export, on loopback. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';
import { InputError, messageOf } from '../common/errors';
import { FRAME_ISOLATION, isolationFor } from '../common/isolation';

const HOST = '127.0.0.1';
const LARGE_BASE = '/weights/large/base/';
/** With `dev` the files are looked up on each request, so a rebuild needs no restart. */
const FILES = { dev: true, etag: true };

/** `moreWeights` is a folder of files that are served as if they were in `weights/`. */
export async function serve(site: string, port: number, moreWeights?: string): Promise<void> {
  if (!existsSync(join(site, 'index.html'))) {
    throw new InputError(
      `There is no built site in ${site}. Make one with "npm run build", or with "attune export-site".`,
    );
  }
  const pages = sirv(site, FILES);
  const weights = moreWeights === undefined ? undefined : sirv(moreWeights, FILES);
  const server = createServer((request, response) => {
    const { url = '' } = request;
    response.setHeaders(new Headers(isolationFor(request.headers['user-agent'])));
    if (url.startsWith('/embed.html')) response.setHeaders(new Headers(FRAME_ISOLATION));
    if (!weights || !url.startsWith(LARGE_BASE) || !url.endsWith('.safetensors'))
      pages(request, response);
    else weights(Object.assign(request, { url: url.slice('/weights'.length) }), response);
  }).listen(port, HOST);
  try {
    await once(server, 'listening');
  } catch (error) {
    // No other port is tried: a browser keeps a conversation under its address, port included.
    const taken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const cause = taken ? 'it is in use' : messageOf(error);
    throw new InputError(`Can't serve on port ${port}: ${cause}. Choose another with --port.`);
  }
  console.log(`Attune is at http://${HOST}:${(server.address() as AddressInfo).port}/`);
}
