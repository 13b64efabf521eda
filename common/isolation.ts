/**
 * The headers that a browser asks for before it gives WebAssembly its threads. `require-corp` would
 * block the request that tells a remote server's CORS refusal from its being down, so it goes only
 * to WebKit, which knows no other policy.
 */
export const isolationFor = (userAgent = ''): Record<string, string> => ({
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': /Chrome\/|Firefox\//.test(userAgent)
    ? 'credentialless'
    : 'require-corp',
});

/** Chromium isolates the widget's frame by this, whatever the page around it sends. */
export const FRAME_ISOLATION = { 'Document-Isolation-Policy': 'isolate-and-credentialless' };
