/** The kinds of import that the plugins in `vite.config.ts` provide. */

declare module '*?assemblyscript' {
  const compiled: Uint8Array<ArrayBuffer>;
  export default compiled;
}

declare module '*.yaml' {
  const data: unknown;
  export default data;
}
