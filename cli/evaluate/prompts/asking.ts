/** Makes the experiment's requests: a few at a time, again where that may help, and none twice. */
import { setTimeout as sleep } from 'node:timers/promises';
import pRetry, { type RetryContext } from 'p-retry';
import { InputError } from '../../../common/errors';
import { streamReply } from '../../../workers/writers/remote/client';
import type { Endpoint, Sent } from '../../../common/remote/endpoint';
import { RemoteError, type Failure } from '../../../workers/writers/remote/failures';
import { mapWithProgress } from '../../progress';
import type { Ledger } from './ledger';

const PASSING: Failure[] = ['rate', 'server', 'stall', 'broken'];
/** These belong to the one conversation, and the rest of the run can go on without it. */
const FINAL: Failure[] = ['refusal', 'empty', 'context'];
const TRIES = 5;
const LONGEST_WAIT_SECONDS = 60;

/** What makes two requests the same. */
export const identityOf = ({ url, body }: Sent): object => ({ url, body });

/** The wait is made here, since p-retry's own backoff can't follow a server's Retry-After. */
async function shouldRetry({ error, attemptNumber }: RetryContext): Promise<boolean> {
  if (!(error instanceof RemoteError && PASSING.includes(error.failure))) return false;
  const seconds = error.retryAfterSeconds ?? 2 ** (attemptNumber - 1);
  await sleep(1000 * Math.min(seconds, LONGEST_WAIT_SECONDS));
  return true;
}

async function ask(endpoint: Endpoint, sent: Sent): Promise<string | null | undefined> {
  try {
    const retrying = { retries: TRIES - 1, minTimeout: 0, shouldRetry };
    return (await pRetry(() => streamReply(endpoint, sent), retrying))?.content ?? null;
  } catch (error) {
    if (!(error instanceof RemoteError && FINAL.includes(error.failure))) throw error;
    console.error(`\nA conversation is left out. ${error.message}`);
    // A request that was too long is not charged for, and may fit another time.
    return error.failure === 'context' ? undefined : null;
  }
}

export function stillToAsk(requests: Sent[], ledger: Ledger): Sent[] {
  const distinct = new Map(requests.map((sent) => [JSON.stringify(identityOf(sent)), sent]));
  return [...distinct.values()].filter((sent) => ledger.get(identityOf(sent)) === undefined);
}

/** The first Ctrl+C lets the requests under way finish, since they are paid for. */
export async function askAll(
  endpoint: Endpoint,
  requests: Sent[],
  ledger: Ledger,
  concurrency: number,
): Promise<void> {
  let isInterrupted = false;
  const interrupt = (): void => {
    isInterrupted = true;
    console.error('\nFinishing the requests under way. Ctrl+C again ends them.');
  };
  process.once('SIGINT', interrupt);
  try {
    const askOne = async (sent: Sent): Promise<void> => {
      if (isInterrupted) throw new InputError('Interrupted.');
      const content = await ask(endpoint, sent);
      if (content !== undefined) ledger.set(identityOf(sent), content);
    };
    await mapWithProgress('Requests', requests, askOne, concurrency);
  } catch (error) {
    console.error('The replies so far are kept. The same command goes on from here.');
    throw error;
  } finally {
    process.off('SIGINT', interrupt);
  }
}
