/** The remote model's settings as they are typed, and what they come to. */
import { InputError } from '../../common/errors';
import {
  baseUrlOf,
  DEFAULT_PATIENCE_SECONDS,
  keyOf,
  MAX_PATIENCE_SECONDS,
  PRESETS,
  type Endpoint,
  type Prompt,
  type Remote,
} from '../../common/remote/endpoint';
import type { RemoteState } from '../chat/remote';

export const PROMPT_NAMES: Record<Prompt, string> = {
  attune: 'Attune: its voice, and your feelings',
  a: 'A: the conversation alone',
  b: 'B: opens by naming your emotion',
  c: 'C: asks it to understand you',
};

export const PAPER_CAVEAT =
  'The paper’s models are for research, and follow Goel et al. (2022). They reply poorly, in uninflected words such as “i be sorry”, make things up, and can be cheerful about bad news.';

export interface Form {
  address: string;
  key: string;
  keepsKey: boolean;
  model: string;
  prompt: Prompt;
  patience: string;
}

export function formOf({ remote, keepsKey }: RemoteState): Form {
  const { baseUrl = PRESETS.OpenAI, key = '', model = '', prompt = 'attune' } = remote ?? {};
  const patience = String(remote?.patienceSeconds ?? DEFAULT_PATIENCE_SECONDS);
  return { address: baseUrl, key, keepsKey, model, prompt, patience };
}

export function isSameForm(a: Form, b: Form): boolean {
  return (Object.keys(a) as (keyof Form)[]).every((name) => a[name] === b[name]);
}

const originOf = (address: string): string | undefined =>
  URL.canParse(address) ? new URL(address).origin : undefined;

/** A key that was typed for one server is not left in place for another. */
export function withAddress(form: Form, address: string): Form {
  const isSameServer = originOf(form.address) === originOf(address);
  return { ...form, address, ...(isSameServer ? {} : { key: '' }) };
}

export function endpointOf({ address, key, patience }: Form): Endpoint {
  const patienceSeconds = Number(patience);
  if (!(patienceSeconds >= 1 && patienceSeconds <= MAX_PATIENCE_SECONDS))
    throw new InputError(`The wait must be from 1 to ${MAX_PATIENCE_SECONDS} seconds.`);
  return { baseUrl: baseUrlOf(address), key: keyOf(key), patienceSeconds, setUpIn: 'settings' };
}

export function remoteOf(form: Form): Remote {
  const [endpoint, model] = [endpointOf(form), form.model.trim()];
  if (!model) throw new InputError('Name a model, or list them and choose one.');
  return { ...endpoint, model, prompt: form.prompt };
}
