/** The remote model that a person has set up, if any, and their key for it. */
import * as z from 'zod/mini';
import { createStore } from 'zustand/vanilla';
import { PROMPTS, type Remote } from '../../common/remote/endpoint';
import { SITE } from '../site';
import { personal, preference } from '../storage/preferences';

/** Settings are stored only once the person has agreed to send to their address. */
const settingsSchema = z.object({
  isOn: z.boolean(),
  hasKey: z.optional(z.boolean()),
  baseUrl: z.url(),
  model: z.string(),
  prompt: z.enum(PROMPTS),
  patienceSeconds: z.number(),
});
const keySchema = z.object({ baseUrl: z.string(), key: z.string() });

const settings = preference('remote.v1', settingsSchema);
const tabKey = personal('key.v1', keySchema, 'sessionStorage');
const keptKey = personal('key.v1', keySchema);

export interface RemoteState {
  /** The model that the person has agreed to send to. */
  remote: Remote | undefined;
  /** Whether it writes the replies. */
  isOn: boolean;
  /** Whether its key outlasts the tab. */
  keepsKey: boolean;
}

function stored(): RemoteState {
  const found = SITE.remoteModels ? settings.get() : undefined;
  if (!found) {
    // They were forgotten or erased, perhaps in another tab, which can't reach this one's key.
    tabKey.set(undefined);
    return { remote: undefined, isOn: false, keepsKey: false };
  }
  const { isOn, hasKey, ...remote } = found;
  const [inTab, kept] = [tabKey, keptKey].map((each) => {
    const { baseUrl, key } = each.get() ?? {};
    return baseUrl === remote.baseUrl ? key : undefined;
  });
  const key = inTab ?? kept;
  // Without the key that another tab has, words would leave for nothing.
  return {
    remote: { ...remote, key },
    isOn: isOn && (!hasKey || key !== undefined),
    keepsKey: kept !== undefined,
  };
}

export const remoteStore = createStore<RemoteState>(stored);

export function setRemote(state: RemoteState): void {
  const { remote, isOn, keepsKey } = state;
  const key = remote?.key ? { baseUrl: remote.baseUrl, key: remote.key } : undefined;
  tabKey.set(keepsKey ? undefined : key);
  keptKey.set(keepsKey ? key : undefined);
  settings.set(remote && settingsSchema.parse({ ...remote, isOn, hasKey: key !== undefined }));
  remoteStore.setState(state);
}

export function switchRemote(isOn: boolean): void {
  const found = settings.get();
  if (found) settings.set({ ...found, isOn });
  remoteStore.setState({ isOn });
}

export function followOtherTabs(): void {
  for (const each of [settings, keptKey])
    each.watch(() => {
      remoteStore.setState(stored());
    });
}
