/** The owner's proxy, and the visitor's "No thanks" to it. */
import * as z from 'zod/mini';
import { createStore } from 'zustand/vanilla';
import { DEFAULT_PATIENCE_SECONDS, type Remote } from '../../common/remote/endpoint';
import { preference } from '../storage/preferences';
import type { Options } from './messages';

const declined = preference('declined-proxy.v1', z.string());

/** The address that the visitor has said no to. */
export const declinedStore = createStore(() => ({ baseUrl: declined.get() }));

export function decline(baseUrl: string | undefined): void {
  declined.set(baseUrl);
  declinedStore.setState({ baseUrl });
}

export function proxyOf({ endpoint, model }: Options): Remote | undefined {
  if (!endpoint || !model) return undefined;
  return { baseUrl: endpoint, model, prompt: 'attune', patienceSeconds: DEFAULT_PATIENCE_SECONDS };
}
