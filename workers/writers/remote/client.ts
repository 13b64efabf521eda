/** What Attune asks of a server: a streamed reply, its models, and whether it works. */
import { MAX_MESSAGE_CHARACTERS } from '../../../common/conversation';
import { connected } from './connection';
import type { Endpoint, Sent } from '../../../common/remote/endpoint';
import { RemoteError } from './failures';
import { openingOf, ownWords, shownText } from '../../../common/remote/shown';

export interface Streaming {
  signal?: AbortSignal | undefined;
  /** The whole of the reply so far, each time that it has grown. */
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
    delta?: { content?: string | null; refusal?: string | null };
    finish_reason?: string | null;
  }[];
}

/** Gives nothing if it is stopped. */
export function streamReply(
  endpoint: Endpoint,
  sent: Sent,
  { signal: stop, onText }: Streaming = {},
): Promise<Streamed | undefined> {
  const opening = openingOf(sent);
  return connected(endpoint, stop, async ({ client, signal, heard }) => {
    let [received, refusal, content, chunks] = ['', '', '', 0];
    let finish: string | undefined;
    const stream: AsyncIterable<Chunk> = await client.chat.completions.create(sent.body, {
      signal,
    });
    for await (const { choices } of stream) {
      heard();
      chunks++;
      const { delta, finish_reason: reason } = choices?.[0] ?? {};
      received += delta?.content ?? '';
      refusal += delta?.refusal ?? '';
      const text = shownText(received, opening);
      finish = text.length > MAX_MESSAGE_CHARACTERS ? 'length' : (reason ?? undefined);
      const within = text.slice(0, MAX_MESSAGE_CHARACTERS).replace(/\p{Surrogate}$/u, '');
      if (within !== content) onText?.(within);
      content = within;
      if (finish) break;
    }

    if (refusal || finish === 'content_filter') throw new RemoteError('refusal', endpoint, refusal);
    // The SDK does not throw when a stream just stops.
    if (!finish) throw new RemoteError(chunks > 0 ? 'broken' : 'address', endpoint);
    if (finish === 'error') throw new RemoteError('server', endpoint);
    if (ownWords(received, opening) === '') throw new RemoteError('empty', endpoint);
    return { content, cutShort: finish === 'length' };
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
