/** The kinds of import that the plugins in `vite.config.ts` provide. */

declare module '*?assemblyscript' {
  export const signatures: Record<string, string[] | undefined>;
  const compiled: Uint8Array<ArrayBuffer>;
  export default compiled;
}

declare module '*?assemblyscript-relaxed' {
  const compiled: Uint8Array<ArrayBuffer>;
  export default compiled;
}

declare module '*.yaml' {
  const data: unknown;
  export default data;
}

/** The package has types, but its `exports` hides them. Delete this once it lists them. */
declare module 'cephes' {
  const cephes: { compiled: Promise<void>; chdtrc(degrees: number, statistic: number): number };
  export default cephes;
}
