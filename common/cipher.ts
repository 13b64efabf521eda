/** WebCrypto's AES-256-GCM, for all that is encrypted. `docs/privacy.md` describes its use. */

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Encrypted {
  iv: Bytes;
  /** The ciphertext, and then its tag. */
  data: Bytes;
}

export const AES = { name: 'AES-GCM', length: 256 };
export const IV_BYTES = 12;

export const utf8 = (text: string): Bytes => new TextEncoder().encode(text);
export const randomBytes = (count: number): Bytes => crypto.getRandomValues(new Uint8Array(count));

export const toBase64 = (bytes: Bytes): string =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
export const fromBase64 = (text: string): Bytes =>
  Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

/** `label` is authenticated with the bytes, so that they can't be passed off under another name. */
export async function encrypt(key: CryptoKey, label: string, plain: Bytes): Promise<Encrypted> {
  const iv = randomBytes(IV_BYTES);
  const how = { name: AES.name, iv, additionalData: utf8(label) };
  return { iv, data: new Uint8Array(await crypto.subtle.encrypt(how, key, plain)) };
}

/** Gives nothing if the key or the label is wrong, or `encrypted` is damaged in any way. */
export async function decrypt(
  key: CryptoKey,
  label: string,
  encrypted: unknown,
): Promise<ArrayBuffer | undefined> {
  try {
    const { iv, data } = encrypted as Encrypted;
    const how = { name: AES.name, iv, additionalData: utf8(label) };
    return await crypto.subtle.decrypt(how, key, data);
  } catch {
    return undefined;
  }
}

/** For short text, in a place that holds only text. */
export async function encryptText(key: CryptoKey, label: string, text: string): Promise<string> {
  const { iv, data } = await encrypt(key, label, utf8(text));
  return `${toBase64(iv)}.${toBase64(data)}`;
}

export async function decryptText(
  key: CryptoKey,
  label: string,
  encrypted: string,
): Promise<string | undefined> {
  try {
    const [iv, data] = encrypted.split('.').map(fromBase64);
    const plain = await decrypt(key, label, { iv, data });
    return plain && new TextDecoder().decode(plain);
  } catch {
    return undefined; // it is not Base64
  }
}

/** A key for one purpose, by HKDF from a random secret in Base64. */
export async function subkey(
  secret: string,
  purpose: string,
  type: 'AES' | 'HMAC' = 'AES',
): Promise<CryptoKey> {
  const { subtle } = crypto;
  const material = await subtle.importKey('raw', fromBase64(secret), 'HKDF', false, ['deriveKey']);
  const how = { name: 'HKDF', hash: 'SHA-256', salt: new Uint8Array(), info: utf8(purpose) };
  return type === 'AES'
    ? subtle.deriveKey(how, material, AES, false, ['encrypt', 'decrypt'])
    : subtle.deriveKey(how, material, { name: 'HMAC', hash: 'SHA-256' }, false, ['sign']);
}

export const newSecret = (): string => toBase64(randomBytes(32));
