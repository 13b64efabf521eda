/** Run by npm after it installs the dependencies, and before it packs the package. */
import { existsSync } from 'node:fs';
import { compile, install } from './steps.js';

// Where npm has just installed the dependencies, they must not be installed again under it.
if (!existsSync('node_modules/vite')) install();
else if (['ci', 'install'].includes(process.env.npm_command ?? '')) install(true);
compile();
