/** The remote model that a person has set up, if any, and their key for it. */
import * as z from 'zod/mini';
import { createStore } from 'zustand/vanilla';
import { PROMPTS, type Remote } from '../../common/remote/endpoint';
import { SITE } from '../site';
import { personal, preference } from '../storage/preferences';
import { onNews, tellOtherTabs } from '../storage/tabs';
import { IS_WIDGET, widgetStore } from '../widget/embedding';

/** Settings are stored only once the person has agreed to send to their address. */
const settingsSchema = z.object({
  isOn: z.boolean(),
  hasKey: z.optional(z.boolean()),
  baseUrl: z.url(),
  model: z.string(),
  prompt: z.enum(PROMPTS),
  patienceSeconds: z.number(),
  sharesNotes: z.optional(z.boolean()),
});
const keySchema = z.object({ baseUrl: z.string(), key: z.string() });

const settings = preference('remote.v1', settingsSchema);
const tabKey = personal('key.v1', keySchema, 'sessionStorage');
const keptKey = personal('key.v1', keySchema);

export interface RemoteChoice {
  /** The model that the person has agreed to send to. */
  remote: Remote | undefined;
  /** Whether it writes the replies. */
  isOn: boolean;
  /** Whether its key outlasts the tab. */
  keepsKey: boolean;
}

export interface RemoteState extends RemoteChoice {
  /** Whether it was set up with a key that this tab doesn't have. Words would leave for nothing. */
  lacksKey: boolean;
  /** Whether that is the only reason that it is off. */
  needsKey: boolean;
}

const HAS_KEY = { lacksKey: false, needsKey: false };

/** A widget's pages share their storage, and each may send only to the proxy that it names. */
function usableSettings(): z.infer<typeof settingsSchema> | undefined {
  const found = SITE.remoteModels ? settings.get() : undefined;
  if (!found || !IS_WIDGET) return found;
  const { endpoint, model } = widgetStore.getState();
  return found.baseUrl === endpoint && model ? { ...found, model } : undefined;
}

function stored(): RemoteState {
  const found = usableSettings();
  if (!found) return { remote: undefined, isOn: false, keepsKey: false, ...HAS_KEY };
  const { isOn, hasKey = false, ...remote } = found;
  const [kept, inTab] = [keptKey, tabKey].map((each) => {
    const { baseUrl, key } = each.get() ?? {};
    return baseUrl === remote.baseUrl ? key : undefined;
  });
  const key = kept ?? inTab;
  const lacksKey = hasKey && key === undefined;
  return {
    remote: { ...remote, key },
    isOn: isOn && !lacksKey,
    keepsKey: kept !== undefined,
    lacksKey,
    needsKey: isOn && lacksKey,
  };
}

/** A key can't be read until storage has opened, so none is asked for before then. */
export const remoteStore = createStore<RemoteState>(() => ({ ...stored(), needsKey: false }));

export function setRemote({ remote, isOn, keepsKey }: RemoteChoice): void {
  const key = remote?.key ? { baseUrl: remote.baseUrl, key: remote.key } : undefined;
  const forTabs = keepsKey ? undefined : key;
  tabKey.set(forTabs);
  keptKey.set(keepsKey ? key : undefined);
  settings.set(remote && settingsSchema.parse({ ...remote, isOn, hasKey: key !== undefined }));
  // The tabs that are open now would otherwise go on with the old key.
  if (key ?? remoteStore.getState().remote?.key) tellOtherTabs({ type: 'key', key: forTabs });
  remoteStore.setState({ remote, isOn, keepsKey, ...HAS_KEY });
}

export function switchRemote(isOn: boolean): void {
  const found = usableSettings();
  if (found) settings.set({ ...found, isOn });
  remoteStore.setState(({ lacksKey }) => ({ isOn: isOn && !lacksKey, needsKey: isOn && lacksKey }));
}

function reread(): void {
  remoteStore.setState(stored());
}

widgetStore.subscribe(({ endpoint, model }) => {
  // With history off, the visitor's agreement is only in memory.
  const { remote } = remoteStore.getState();
  if (!remote || remote.baseUrl !== endpoint || !model) reread();
  else if (remote.model !== model) remoteStore.setState({ remote: { ...remote, model } });
});

export function followOtherTabs(): void {
  // The server may have been forgotten or erased while this tab was not running.
  const dropOrphanedKey = (): void => {
    if (!settings.get()) tabKey.set(undefined);
  };
  dropOrphanedKey();
  settings.watch(dropOrphanedKey);
  for (const each of [settings, keptKey]) each.watch(reread);
  onNews((news) => {
    if (news.type !== 'key') return;
    tabKey.set(news.key);
    reread();
  });
}
