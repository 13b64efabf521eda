/** Closing the bubble from inside it. Where it fills the screen, Back closes it too. */
import { tellHost } from './host';

const COVERING = 'covering';

function onBack(): void {
  tellHost({ type: 'close' });
}

/** The entry in the history is the frame's own, so the host's router never hears of it. */
export function closeOnBack(): void {
  if (history.state !== COVERING) history.pushState(COVERING, '');
  addEventListener('popstate', onBack, { once: true });
}

export function closeChat(): void {
  removeEventListener('popstate', onBack);
  tellHost({ type: 'close' });
  if (history.state === COVERING) history.back();
}
