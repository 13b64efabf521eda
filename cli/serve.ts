/** `attune serve`: the built site, on loopback. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';
import { InputError, messageOf } from '../common/errors';

const HOST = '127.0.0.1';

export async function serve(site: string, port: number): Promise<void> {
  if (!existsSync(join(site, 'index.html'))) {
    throw new InputError(`There is no built site in ${site}. Run "npm run build" first.`);
  }
  // With `dev` the files are looked up on each request, so a rebuild needs no restart.
  const server = createServer(sirv(site, { dev: true, etag: true })).listen(port, HOST);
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
