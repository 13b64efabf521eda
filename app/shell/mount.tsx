/** Puts the app or the widget on the page. */
import { StrictMode, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import '../chat/views/chat.css';
import '../ui/screens.css';

/** Browsers offer hashing, the cache and WebGPU only to a secure page. */
export const INSECURE = 'Attune needs a secure address. Open it over https, or on localhost.';

export function mount(content: ReactNode): void {
  const root = createRoot(document.body.appendChild(document.createElement('div')));
  const refusal = (
    <p className="notice problem column" role="alert">
      {INSECURE}
    </p>
  );
  flushSync(() => {
    root.render(<StrictMode>{isSecureContext ? content : refusal}</StrictMode>);
  });
}
