/** What Attune asks of a server: a streamed reply, its models, and whether it works. */
import { MAX_MESSAGE_CHARACTERS } from '../../../common/conversation';
import { connected } from './connection';
import type { Endpoint, Sent } from '../../../common/remote/endpoint';
import { hasUnopenedReasoning, isReasoningOver } from '../../../common/remote/reasoning';
import { textOf } from './dialects';
import { RemoteError } from './failures';
import { openingOf, ownWords, shownText } from '../../../common/remote/shown';

export interface Streaming {
  signal?: AbortSignal | undefined;
  /** The whole of the reply so far, each time that it has changed. */
  onText?: ((text: string) => void) | undefined;
}

export interface Streamed {
  content: string;
  /** Whether it ran into the server's limit on length, or into Attune's. */
  cutShort: boolean;
}

/** As servers send it. They leave out fields that the SDK's types promise. */
interface Chunk {
  choices?: {
    delta?: { content?: unknown; refusal?: string | null } | null;
    finish_reason?: string | null;
  }[];
}

/** Text that is too long to be a reply may be reasoning, so this much is read in search of its end. */
const MAX_REASONING_CHARACTERS = 40_000;

/** The models that have sent reasoning with no opening tag. Their text is held back until it closes. */
const reasonsUnannounced = new Set<string>();

const withinLimit = (text: string): string =>
  text.slice(0, MAX_MESSAGE_CHARACTERS).replace(/\p{Surrogate}$/u, '');

/** Gives nothing if it is stopped. */
export function streamReply(
  endpoint: Endpoint,
  sent: Sent,
  { signal: stop, onText }: Streaming = {},
): Promise<Streamed | undefined> {
  const opening = openingOf(sent);
  const model = `${sent.url} ${sent.body.model}`;
  return connected(endpoint, stop, async ({ client, signal, heard }) => {
    let [received, refusal, text, shown, chunks] = ['', '', '', '', 0];
    let finish: string | undefined;
    const stream: AsyncIterable<Chunk> = await client.chat.completions.create(sent.body, {
      signal,
    });
    for await (const { choices } of stream) {
      heard();
      chunks++;
      const { delta, finish_reason: reason } = choices?.[0] ?? {};
      received += textOf(delta?.content);
      refusal += delta?.refusal ?? '';
      text = shownText(received, opening);
      if (hasUnopenedReasoning(received)) reasonsUnannounced.add(model);
      const mayBeReasoning = !isReasoningOver(received);
      const limit = mayBeReasoning ? MAX_REASONING_CHARACTERS : MAX_MESSAGE_CHARACTERS;
      finish = text.length > limit ? 'length' : (reason ?? undefined);
      // A reply that ends by itself without the tag had no reasoning after all.
      if (mayBeReasoning && reasonsUnannounced.has(model) && finish !== 'stop') text = '';
      if (withinLimit(text) !== shown) {
        shown = withinLimit(text);
        onText?.(shown);
      }
      if (finish) break;
    }

    if (refusal || finish === 'content_filter') throw new RemoteError('refusal', endpoint, refusal);
    // The SDK does not throw when a stream just stops.
    if (!finish) throw new RemoteError(chunks > 0 ? 'broken' : 'address', endpoint);
    if (finish === 'error') throw new RemoteError('server', endpoint);
    if (!shown || !ownWords(received, opening)) throw new RemoteError('empty', endpoint);
    return { content: shown, cutShort: finish === 'length' || shown !== text };
  });
}

export async function listModels(endpoint: Endpoint, stop?: AbortSignal): Promise<string[]> {
  const names = await connected(endpoint, stop, async ({ client, signal }) => {
    const response = await client.models.list({ signal }).asResponse();
    const listed = (await response.json().catch(() => ({}))) as { data?: { id: string }[] | null };
    // Ollama gives null while it has no models.
    if (listed.data === null) return [];
    if (!Array.isArray(listed.data)) throw new RemoteError('address', endpoint);
    return listed.data.map(({ id }) => id).sort();
  });
  return names ?? [];
}

/** A list of models shows neither credit nor access, so this sends "Hello" and awaits one word. */
export async function testModel(endpoint: Endpoint, model: string): Promise<void> {
  const enough = new AbortController();
  const sent: Sent = {
    url: `${endpoint.baseUrl}/chat/completions`,
    body: { model, messages: [{ role: 'user', content: 'Hello' }], stream: true },
    prompt: 'a',
    omitted: 0,
  };
  await streamReply(endpoint, sent, {
    signal: enough.signal,
    onText: () => {
      enough.abort();
    },
  });
}
