/** Reads an organisation's logo, which is also the installed app's icon. */
import { readFileSync, statSync } from 'node:fs';
import { imageMeta } from 'image-meta';
import { InputError, messageOf } from '../../common/errors';

const MAX_MB = 1;
/** Browsers install an app only if it has a square icon of about this size. */
const LEAST_PIXELS = 192;
const MEDIA_TYPES: Record<string, string> = {
  png: 'image/png',
  svg: 'image/svg+xml',
  jpg: 'image/jpeg',
  webp: 'image/webp',
};

export interface Logo {
  bytes: Uint8Array;
  /** As in a web app's manifest. */
  icon: { src: string; type: string; sizes: string };
}

function logoIn(file: string): Logo {
  if (statSync(file).size > MAX_MB * 1e6) throw new Error(`It is over the limit of ${MAX_MB} MB.`);
  const bytes = readFileSync(file);
  const { type: kind = '', width, height } = imageMeta(bytes);
  const type = MEDIA_TYPES[kind];
  if (!type) throw new Error('It must be PNG, SVG, JPEG or WebP.');
  const isDrawing = kind === 'svg';
  if (width !== height || (width < LEAST_PIXELS && !isDrawing))
    throw new Error(
      `It is ${width} by ${height} pixels. As the app's icon it must be square, and at least ${LEAST_PIXELS} wide.`,
    );
  return {
    bytes,
    icon: { src: `logo.${kind}`, type, sizes: isDrawing ? 'any' : `${width}x${height}` },
  };
}

export function readLogo(file: string): Logo {
  try {
    return logoIn(file);
  } catch (error) {
    throw new InputError(`Can't use the logo ${file}: ${messageOf(error)}`);
  }
}
