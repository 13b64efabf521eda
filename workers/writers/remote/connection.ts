/** One exchange with a server through the `openai` package, which is loaded when first needed. */
import type OpenAI from 'openai';
import { asOpenAi } from './dialects';
import {
  DEFAULT_PATIENCE_SECONDS,
  isLoopback,
  type Endpoint,
} from '../../../common/remote/endpoint';
import { failureOf, isInBrowser, RemoteError, type Failure } from './failures';

type Sdk = typeof import('openai');

export interface Connection {
  client: OpenAI;
  /** Aborts when the caller stops, or the server stalls. */
  signal: AbortSignal;
  /** Says that the server has sent something, so that it has not stalled. */
  heard: () => void;
}

/**
 * Sends the key and the body's type alone: the SDK would add the device's system and processor, and
 * under Node whatever the environment holds. It follows no redirect, which could carry words away.
 */
function bareFetch(endpoint: Endpoint, onFailure: (failure: Failure) => void): typeof fetch {
  return async (url, init) => {
    const headers = {
      // Node can't see a server close an idle connection while the reader has the thread, and would
      // send the next request down it. Browsers ignore this header, and recover by themselves.
      connection: 'close',
      ...(init?.body ? { 'content-type': 'application/json' } : {}),
      ...(endpoint.key ? { authorization: `Bearer ${endpoint.key}` } : {}),
    };
    const privately = { credentials: 'omit', referrerPolicy: 'no-referrer' } as const;
    const response = await fetch(url, { ...init, ...privately, headers, redirect: 'manual' });
    const { ok, status, type } = response;
    if (type === 'opaqueredirect' || (status >= 300 && status < 400)) onFailure('redirect');
    else if (ok && response.headers.get('content-type')?.includes('html')) onFailure('address');
    return asOpenAi(response);
  };
}

/** Whether Node reached the server, which then closed the connection. */
function wasHungUpOn(error: unknown): boolean {
  const { code, cause } = (error ?? {}) as { code?: unknown; cause?: unknown };
  return code === 'UND_ERR_SOCKET' || (cause !== undefined && wasHungUpOn(cause));
}

/** A browser gives the same error for a server that is down and one whose answer it hid. */
async function whyNoAnswer(
  error: Error,
  { baseUrl }: Endpoint,
  signal: AbortSignal,
): Promise<Failure> {
  if (!isInBrowser()) return wasHungUpOn(error) ? 'broken' : 'unreachable';
  if (!navigator.onLine && !isLoopback(baseUrl)) return 'offline';
  try {
    const blind = { mode: 'no-cors', credentials: 'omit', referrerPolicy: 'no-referrer' } as const;
    await fetch(`${baseUrl}/models`, { ...blind, signal });
    return 'cors';
  } catch {
    return navigator.onLine ? 'unreachable' : 'offline';
  }
}

function fromServer(error: InstanceType<Sdk['APIError']>, endpoint: Endpoint): RemoteError {
  const { status, type, code, headers } = error;
  // A proxy's error page is of no help to read.
  const said = /<\/?html|status code \(no body\)/i.test(error.message) ? '' : error.message;
  const detail = said.replace(/^\d{3} /, '').replace(/^"(.*)"$/s, '$1');
  // In a stream, or under a 200, the status that was meant is often the error's code.
  const meant = /^[45]\d\d$/.test(String(code)) ? Number(code) : status;
  const failure = failureOf(meant, `${type ?? ''} ${code ?? ''} ${detail}`);
  const wait = Number(headers?.get('retry-after') ?? NaN);
  return new RemoteError(failure, endpoint, detail, wait >= 0 ? wait : undefined);
}

async function loadSdk(endpoint: Endpoint): Promise<Sdk> {
  try {
    return await import('openai');
  } catch (error) {
    throw isInBrowser() && !navigator.onLine ? new RemoteError('offline', endpoint) : error;
  }
}

/** Gives nothing if `stop` aborts. Any failure is a `RemoteError`, and nothing is tried twice. */
export async function connected<Result>(
  endpoint: Endpoint,
  stop: AbortSignal | undefined,
  exchange: (connection: Connection) => Promise<Result>,
): Promise<Result | undefined> {
  const sdk = await loadSdk(endpoint);
  const patience = 1000 * (endpoint.patienceSeconds ?? DEFAULT_PATIENCE_SECONDS);
  const ending = new AbortController();
  const signal = AbortSignal.any([ending.signal, ...(stop ? [stop] : [])]);
  const fail = (failure: Failure): void => {
    ending.abort(new RemoteError(failure, endpoint));
  };
  let timer: ReturnType<typeof setTimeout> | undefined;
  const heard = (): void => {
    clearTimeout(timer);
    timer = setTimeout(fail, patience, 'stall');
  };
  const client = new sdk.OpenAI({
    baseURL: endpoint.baseUrl,
    apiKey: 'set by bareFetch',
    dangerouslyAllowBrowser: true,
    maxRetries: 0,
    timeout: 2 * patience,
    logLevel: 'off',
    fetch: bareFetch(endpoint, fail),
  });

  try {
    heard();
    const result = await exchange({ client, signal, heard });
    signal.throwIfAborted();
    return result;
  } catch (error) {
    if (stop?.aborted) return undefined;
    ending.signal.throwIfAborted();
    if (error instanceof RemoteError) throw error;
    if (error instanceof sdk.APIConnectionError)
      throw new RemoteError(await whyNoAnswer(error, endpoint, signal), endpoint);
    if (error instanceof sdk.APIError) throw fromServer(error as never, endpoint);
    throw new RemoteError('broken', endpoint);
  } finally {
    clearTimeout(timer);
    ending.abort();
  }
}
