/** Starts offline use once the app beside it has been drawn, which is the sign that it works. */
import { useEffect } from 'react';
import { startOffline } from './updates';

export function Started(): null {
  useEffect(() => {
    if (import.meta.env.PROD) startOffline().catch(() => undefined);
  }, []);
  return null;
}
