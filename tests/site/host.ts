/** The site on a bare host under a sub-path, which forbids the HTTP cache and can be stopped. */
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { test as base } from './helpers';
import { SITE } from './setup';

const FOLDER = '/some/where/';
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.txt': 'text/plain',
  '.svg': 'image/svg+xml',
};

export const test = base.extend({
  host: async ({ allowed }, use) => {
    const host = { changed: {}, asked: [], once: {} };
    const server = createServer((request, response) => {
      const path = new URL(request.url, 'http://host').pathname.replace(FOLDER, '') || 'index.html';
      // A HEAD only looks for the large listener.
      if (request.method === 'GET') host.asked.push(path);
      const first = host.once[path];
      delete host.once[path];
      const body =
        first ??
        host.changed[path] ??
        (existsSync(`${SITE}/${path}`) && readFileSync(`${SITE}/${path}`));
      response.writeHead(body ? 200 : 404, {
        'cache-control': 'no-store',
        'content-type': TYPES[extname(path)] ?? 'application/octet-stream',
      });
      response.end(body || '');
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    host.url = `http://127.0.0.1:${server.address().port}${FOLDER}`;
    host.stop = () => server.close().closeAllConnections();
    allowed.push(host.url);
    await use(host);
    host.stop();
  },
});

export const sha256 = (content) => createHash('sha256').update(content).digest('hex');
export const built = (path) => readFileSync(`${SITE}/${path}`, 'utf8');

/** The files of a release that differs from the built one by these, with its service worker. */
export function release(files) {
  let worker = built('sw.js');
  for (const [path, content] of Object.entries(files))
    if (existsSync(`${SITE}/${path}`))
      worker = worker.replace(sha256(built(path)), sha256(content));
  return { ...files, 'sw.js': worker };
}
