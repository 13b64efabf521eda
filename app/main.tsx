/** The page's entry point. */
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './components/App';
import { start } from './start';
import './chat.css';
import './screens.css';

const root = createRoot(document.body.appendChild(document.createElement('div')));

// Browsers offer hashing, the cache and WebGPU only to a secure page.
if (isSecureContext) {
  start();
  root.render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
} else {
  root.render(
    <p className="notice problem column" role="alert">
      Attune needs a secure address. Open it over https, or on localhost.
    </p>,
  );
}
