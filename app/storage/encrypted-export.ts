/** An export under a passphrase: one line of JSON, then the IV, then the encrypted JSON export. */
import * as z from 'zod/mini';
import { decrypt, encrypt, IV_BYTES, utf8 } from '../../common/cipher';
import { InputError } from '../../common/errors';
import { headerSchema, keyFor, newKey } from '../lock/passcode';

const FORMAT = 'attune-encrypted-export';
const VERSION = 1;
const MAX_HEADER_BYTES = 1000;

const firstLineSchema = z.extend(headerSchema, { version: z.literal(VERSION) });

export async function encryptExport(text: string, passphrase: string): Promise<BlobPart[]> {
  const { header, unlocked } = await newKey(passphrase);
  const { iv, data } = await encrypt(unlocked.key, FORMAT, utf8(text));
  return [`${JSON.stringify({ format: FORMAT, version: VERSION, ...header })}\n`, iv, data];
}

async function firstLineOf(file: Blob): Promise<string> {
  return (await file.slice(0, MAX_HEADER_BYTES).text()).split('\n')[0] ?? '';
}

export async function isEncryptedExport(file: Blob): Promise<boolean> {
  return (await firstLineOf(file)).startsWith(`{"format":"${FORMAT}"`);
}

const DAMAGED = 'The encrypted file is damaged or cut short.';

function headerIn(line: string): z.infer<typeof firstLineSchema> {
  let json: { version?: unknown };
  try {
    json = JSON.parse(line) as typeof json;
  } catch {
    throw new InputError(DAMAGED);
  }
  if (Number(json.version) > VERSION)
    throw new InputError('The file is from a newer Attune. Update this one first.');
  const header = firstLineSchema.safeParse(json).data;
  if (!header) throw new InputError(DAMAGED);
  return header;
}

export async function decryptExport(file: Blob, passphrase: string): Promise<Blob> {
  const line = await firstLineOf(file);
  const unlocked = await keyFor(headerIn(line), passphrase);
  if (!unlocked) throw new InputError('That is not the file’s passphrase.');
  const rest = new Uint8Array(await file.slice(line.length + 1).arrayBuffer());
  const [iv, data] = [rest.subarray(0, IV_BYTES), rest.subarray(IV_BYTES)];
  const plain = await decrypt(unlocked.key, FORMAT, { iv, data });
  if (!plain) throw new InputError(DAMAGED);
  return new Blob([plain]);
}
