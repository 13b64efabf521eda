/** The page's entry point. */
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { openConversation } from './chat/conversation';
import { startCovering } from './chat/cover';
import { startModels } from './chat/models';
import { startReplying } from './chat/replies';
import { App } from './components/App';
import './chat.css';

const root = createRoot(document.body.appendChild(document.createElement('div')));

// Browsers offer hashing, the cache and WebGPU only to a secure page.
if (isSecureContext) {
  startCovering();
  startReplying();
  void openConversation();
  void startModels();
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
