/** Run by npm before it packs the package or installs it from git. */
import { existsSync } from 'node:fs';
import { compile, install } from './steps.js';

// Where npm has just installed the dependencies, they must not be installed again under it.
if (!existsSync('node_modules/vite')) install();
compile();
