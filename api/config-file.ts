/** Reads an organisation's config from a file, with the protocol file that it names. */
import { readFile, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { isScalar, parseDocument, visit } from 'yaml';
import { InputError, messageOf } from '../common/errors';
import { configOf, protocolOf, siteOf } from '../hosting/config';
import type { Site } from '../safety/site';

const MAX_MB = 2;

function decoded(bytes: Uint8Array, encoding = 'utf-8'): string {
  const decoder = new TextDecoder(getBOMEncoding(bytes) ?? encoding, { fatal: true });
  try {
    const text = decoder.decode(bytes);
    if (!text.includes('\0')) return text.replace(/\r\n?/g, '\n');
  } catch {
    // The message below says more than the decoder's.
  }
  throw new Error(
    `It is not ${decoder.encoding.toUpperCase()} text. Save it as UTF-8, or give the command its encoding, such as --encoding windows-1252.`,
  );
}

/** JSON is YAML too. */
async function readYaml(file: string, encoding?: string): Promise<unknown> {
  try {
    if ((await stat(file)).size > MAX_MB * 1e6)
      throw new Error(`It is over the limit of ${MAX_MB} MB.`);
    const document = parseDocument(decoded(await readFile(file), encoding));
    if (document.errors[0]) throw document.errors[0];
    visit(document, {
      // As a number, 01632960123 would lose its zero.
      Pair(_, { key, value }) {
        const isTelephone = /^(?:call|phone|text|sms)$/i.test(String(key));
        if (isTelephone && isScalar(value) && typeof value.value === 'number')
          value.value = value.source;
      },
    });
    return document.toJS();
  } catch (error) {
    throw new InputError(`Can't read ${file}: ${messageOf(error)}`);
  }
}

export async function readConfig(file: string, encoding?: string): Promise<Site> {
  const config = configOf(await readYaml(file, encoding), file);
  const beside = (path: string): string => resolve(dirname(file), path);
  const path = typeof config.protocol === 'string' ? beside(config.protocol) : undefined;
  const protocol =
    path === undefined ? undefined : protocolOf(await readYaml(path, encoding), path);
  return siteOf({ ...config, logo: config.logo && beside(config.logo) }, file, protocol);
}
