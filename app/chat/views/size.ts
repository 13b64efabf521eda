/** A download's size, in words. */
export const sizeOf = (bytes: number): string =>
  bytes < 995e6 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
