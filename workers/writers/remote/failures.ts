/** Each way in which a remote reply can fail, with its cause and what to do about it. */
import {
  DEFAULT_PATIENCE_SECONDS,
  hostOf,
  isLoopback,
  keyVariableFor,
  PRESETS,
  type Endpoint,
} from '../../../common/remote/endpoint';

const ALLOW_ORIGINS = 'Ollama needs OLLAMA_ORIGINS to name this site, and LM Studio needs --cors.';

// prettier-ignore
export type Failure =
  | 'key' | 'forbidden' | 'credit' | 'rate' | 'model' | 'context' | 'request' | 'address'
  | 'redirect' | 'cors' | 'offline' | 'unreachable' | 'stall' | 'broken' | 'server' | 'refusal'
  | 'empty' | 'prefill';

export const isInBrowser = (): boolean => 'navigator' in globalThis && 'onLine' in navigator;

function whereKeyGoes({ baseUrl, setUpIn }: Endpoint): string {
  if (setUpIn === 'command') return `Put it in ${keyVariableFor(baseUrl)}.`;
  return setUpIn === 'settings' ? 'Put it in the settings.' : 'Pass it as `key`.';
}

function advice(endpoint: Endpoint): Record<Failure, string> {
  const { baseUrl, key, patienceSeconds = DEFAULT_PATIENCE_SECONDS } = endpoint;
  const host = hostOf(baseUrl);
  // A browser may ask before a public site reaches localhost, and a no looks like a server down.
  const permission =
    isInBrowser() && isLoopback(baseUrl) ? ' The browser must let this site reach it, too.' : '';
  // Under `require-corp`, so does a server that hides its answers.
  const orCors =
    isInBrowser() && crossOriginIsolated ? ' If it is running, it may not allow this site.' : '';
  return {
    key: key
      ? `${host} did not accept the key. Check that it is whole, and is for this server.`
      : `${host} wants a key, and none was given. ${whereKeyGoes(endpoint)}`,
    forbidden: `${host} does not allow this request. Check what the key and the account may use.`,
    credit: `The account at ${host} is out of credit. Add some, or use another server.`,
    rate: `${host} is getting too many requests. Wait a little, and try again.`,
    model: `${host} has no such model. Choose one from its list.`,
    context: 'The conversation is too long for this model. Start a new one, or use a larger model.',
    request: `${host} turned the request down. Check that the model is a chat model.`,
    prefill: `${host} won't go on from a reply that has been begun, as prompt B needs. Choose another prompt.`,
    address: `${host} did not answer as a chat server does. Check the address: most end in /v1.`,
    redirect: `${host} sent the request elsewhere, and Attune did not follow. Give the new address.`,
    cors:
      baseUrl === PRESETS.OpenAI
        ? `The browser hid the answer from ${host} (CORS), which often means a wrong key. Check it.`
        : `${host} is there, but does not let this site read its answers (CORS). ${ALLOW_ORIGINS}`,
    offline: 'This device is offline. Connect, and try again.',
    unreachable: `${host} can't be reached. Check the address, and that it is running.${orCors}${permission}`,
    stall: `${host} sent no words for ${patienceSeconds} s. Try again, or allow it longer.`,
    broken: `The reply from ${host} broke off before its end. Try again.`,
    server: `${host} had an error of its own. Try again in a while.`,
    refusal: 'The model declined to answer. Put it another way, or use another model.',
    empty: 'The model sent an empty reply. Try again, or use another model.',
  };
}

/** A widget's visitor can change nothing about the server, and has no use for what it said. */
function adviceForVisitor(failure: Failure, endpoint: Endpoint): string {
  const host = hostOf(endpoint.baseUrl);
  const theirs: Partial<Record<Failure, string>> = {
    context: 'The conversation is too long for this site’s model.',
    refusal: 'The model declined to answer. Try putting it another way.',
    empty: 'The model sent an empty reply. Try again.',
    stall: `${host} is taking too long. Try again.`,
  };
  if (['offline', 'rate', 'broken'].includes(failure)) return advice(endpoint)[failure];
  return theirs[failure] ?? `This site’s model at ${host} is not available just now.`;
}

const DETAIL_CHARACTERS = 240;

/** A server may quote the key back, whole or with its middle starred out. */
function withoutKey(text: string, key: string | undefined): string {
  return (key ? text.replaceAll(key, '[key]') : text).replace(/[\w-]*\*{3,}[\w-]*/g, '[key]');
}

export class RemoteError extends Error {
  override name = 'RemoteError';

  /** `detail` is what the server said. It is quoted, without the key. */
  constructor(
    readonly failure: Failure,
    endpoint: Endpoint,
    detail = '',
    readonly retryAfterSeconds?: number,
  ) {
    const said = withoutKey(detail, endpoint.key).replace(/\s+/g, ' ').trim();
    const quoted = said.length > DETAIL_CHARACTERS ? `${said.slice(0, DETAIL_CHARACTERS)}…` : said;
    super(
      endpoint.setUpIn === 'widget'
        ? adviceForVisitor(failure, endpoint)
        : advice(endpoint)[failure] + (quoted && ` It said: "${quoted}"`),
    );
  }
}

/** Each failure's statuses and words. The first to match stands, since servers misuse statuses. */
const SIGNS: [Failure, statuses: number[], words?: RegExp][] = [
  ['key', [401], /invalid_api_key|api key (?:not valid|expired)/i],
  ['credit', [402], /insufficient_quota|billing_hard_limit/],
  ['rate', [429], /rate_limit/],
  ['context', [413], /context.(?:length|size|window)|too many tokens|maximum number of tokens/i],
  ['refusal', [], /content_(?:filter|policy)/],
  ['prefill', [], /prefill|last (?:role|message)\b.*\buser|end with a user/i],
  ['address', [], /unexpected endpoint/i],
  [
    'model',
    [],
    /model_not_found|\bmodels?\b.*not (?:found|exist)|(?:no|invalid|unknown) models?\b/i,
  ],
  ['forbidden', [403]],
  ['address', [404, 405]],
];

/** `status` is absent for an error that came inside a stream. `words` has its type, code and message. */
export function failureOf(status: number | undefined, words: string): Failure {
  const [failure] =
    SIGNS.find(([, statuses, signs]) => statuses.includes(status ?? 0) || signs?.test(words)) ?? [];
  return (
    failure ?? (status === undefined || status === 408 || status >= 500 ? 'server' : 'request')
  );
}
