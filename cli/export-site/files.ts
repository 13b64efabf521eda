/** The files of an export, held in memory until all of them are sound. */
import { createHash } from 'node:crypto';

/** Each file's content, by its path in the site. */
export type Files = Map<string, string | Uint8Array>;

export const textOf = (files: Files, path: string): string =>
  Buffer.from(files.get(path) ?? '').toString();

/** The service worker checks each file by its SHA-256, and passes over one whose hash is blank. */
export function replace(
  files: Files,
  path: string,
  content: string | Uint8Array | undefined,
): void {
  const [before, after] = [files.get(path) ?? '', content].map((each) =>
    each === undefined ? '' : createHash('sha256').update(each).digest('hex'),
  );
  files.set('sw.js', textOf(files, 'sw.js').replace(before ?? '', after ?? ''));
  if (content === undefined) files.delete(path);
  else files.set(path, content);
}

export function rewrite(files: Files, path: string, change: (text: string) => string): void {
  replace(files, path, change(textOf(files, path)));
}

/** The service worker then keeps it under its new name. */
export function rename(files: Files, path: string, newPath: string): void {
  const content = files.get(path) ?? '';
  files.delete(path);
  files.set(newPath, content);
  files.set('sw.js', textOf(files, 'sw.js').replace(`"${path}"`, `"${newPath}"`));
}
