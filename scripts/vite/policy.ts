/** Gives each built page its own Content-Security-Policy, so that a host needs to send none. */
import type { Plugin } from 'vite';

/** A page's policy does not bind its worker, which is what talks to a remote model. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "connect-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "manifest-src 'self'",
  "frame-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

export function contentSecurityPolicy(): Plugin {
  const tag = `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />`;
  return {
    name: 'content-security-policy',
    // The development server works by inline scripts and styles.
    apply: 'build',
    transformIndexHtml: (html) => html.replace(/<meta charset[^>]*>/, `$&\n    ${tag}`),
  };
}
