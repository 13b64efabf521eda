/** The flags that name a remote model. */
import { InputError } from '../common/errors';
import {
  baseUrlOf,
  keyOf,
  keyVariableFor,
  type Prompt,
  type Remote,
} from '../common/remote/endpoint';

export interface RemoteFlags {
  endpoint?: string;
  model?: string;
  prompt?: Prompt;
  patience?: number;
}

export function remoteFrom({ endpoint, model, prompt, patience }: RemoteFlags): Remote | undefined {
  if (endpoint === undefined) {
    if ((model ?? prompt ?? patience) === undefined) return undefined;
    throw new InputError('--model, --prompt and --patience need --endpoint.');
  }
  if (!model?.trim()) throw new InputError('--endpoint needs --model.');
  const baseUrl = baseUrlOf(endpoint);
  return {
    baseUrl,
    key: keyOf(process.env[keyVariableFor(baseUrl)]),
    setUpIn: 'command',
    // The only notes are those that the caller puts beside the messages.
    sharesNotes: true,
    patienceSeconds: patience,
    model: model.trim(),
    prompt: prompt ?? 'attune',
  };
}
