/** `npm run build`: installs what is missing, and builds what has changed. */
import { build } from './steps.js';

build();
