/** Hands a file to the browser's downloads. */

/** Safari reads the file some time after the click. */
const DOWNLOAD_MS = 60_000;

export function download(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, DOWNLOAD_MS);
}
