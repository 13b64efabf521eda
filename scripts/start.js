/** `npm start`: installs, builds and serves. Its arguments go to `attune serve`. */
import { pathToFileURL } from 'node:url';
import { build } from './steps.js';

build();
// In this process, so that ending it ends the server.
process.argv.splice(2, 0, 'serve');
await import(pathToFileURL('build/attune.js').href);
