/** The flags that name a remote model. */
import { InputError } from '../common/errors';
import { baseUrlOf, keyOf, type Prompt, type Remote } from '../common/remote/endpoint';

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
  return {
    baseUrl: baseUrlOf(endpoint),
    key: keyOf(process.env.OPENAI_API_KEY),
    patienceSeconds: patience,
    model: model.trim(),
    prompt: prompt ?? 'attune',
  };
}
