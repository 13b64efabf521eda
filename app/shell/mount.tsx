/** Puts the app or the widget on the page. */
import { StrictMode, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { Help } from '../help/Help';
import { Boundary, Failed, Part } from '../ui/Boundary';
import { BRAND_NAME } from '../ui/Brand';
import { ignoreStrayTaps } from '../ui/double-tap';
import './styles.css';
import { tolerateTranslation } from './translation';

/** Browsers offer hashing, the cache and WebGPU only to a secure page. */
export const INSECURE = `${BRAND_NAME} needs a secure address. Open it over https, or on localhost.`;

/** All that is shown when the app can't be: the reason, and the way to a person. */
const withHelp = (notice: ReactNode): ReactNode => (
  <div className="app">
    <header className="column">
      <h1>{BRAND_NAME}</h1>
      <Part>
        <Help />
      </Part>
    </header>
    <main>
      <div className="column screen">{notice}</div>
    </main>
  </div>
);

export function mount(content: ReactNode): void {
  tolerateTranslation();
  ignoreStrayTaps();
  const root = createRoot(document.body.appendChild(document.createElement('div')));
  const refusal = (
    <p className="notice problem" role="alert">
      {INSECURE}
    </p>
  );
  flushSync(() => {
    root.render(
      <StrictMode>
        <Boundary fallback={withHelp(<Failed what={BRAND_NAME} />)}>
          {isSecureContext ? content : withHelp(refusal)}
        </Boundary>
      </StrictMode>,
    );
  });
}
