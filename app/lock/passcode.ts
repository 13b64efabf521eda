/** From a passcode or an export's passphrase to a key, by PBKDF2. */
import * as z from 'zod/mini';
import {
  AES,
  decryptText,
  encryptText,
  fromBase64,
  randomBytes,
  toBase64,
  utf8,
} from '../../common/cipher';
import type { Unlocked } from '../storage/table';

/** OWASP's figure for PBKDF2-HMAC-SHA256. */
const ITERATIONS = 600_000;
/** A damaged header must not hold the page for hours. */
const MAX_ITERATIONS = 10_000_000;
const SALT_BYTES = 16;
const CHECK = 'passcode check';

export const headerSchema = z.object({
  kdf: z.literal('PBKDF2-SHA256'),
  iterations: z.int().check(z.minimum(1), z.maximum(MAX_ITERATIONS)),
  salt: z.string().check(z.regex(/^[A-Za-z\d+/]{22}==$/)),
  /** The empty text, encrypted. It tells a wrong passcode from damaged data. */
  check: z.string(),
});

/** All that is stored of a passcode. */
export type Header = z.infer<typeof headerSchema>;

async function derive(passcode: string, salt: string, iterations: number): Promise<Unlocked> {
  // Keyboards differ in how they compose an accented letter.
  const bytes = utf8(passcode.normalize('NFKC'));
  const material = await crypto.subtle.importKey('raw', bytes, 'PBKDF2', false, ['deriveKey']);
  const how = { name: 'PBKDF2', hash: 'SHA-256', salt: fromBase64(salt), iterations };
  const key = await crypto.subtle.deriveKey(how, material, AES, false, ['encrypt', 'decrypt']);
  return { salt, key };
}

export async function newKey(passcode: string): Promise<{ header: Header; unlocked: Unlocked }> {
  const salt = toBase64(randomBytes(SALT_BYTES));
  const unlocked = await derive(passcode, salt, ITERATIONS);
  const check = await encryptText(unlocked.key, CHECK, '');
  return { header: { kdf: 'PBKDF2-SHA256', iterations: ITERATIONS, salt, check }, unlocked };
}

/** Gives nothing for the wrong passcode. */
export async function keyFor(header: Header, passcode: string): Promise<Unlocked | undefined> {
  const unlocked = await derive(passcode, header.salt, header.iterations);
  return (await decryptText(unlocked.key, CHECK, header.check)) === '' ? unlocked : undefined;
}
