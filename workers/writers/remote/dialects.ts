/** Puts what other servers answer into the form that the `openai` package expects. */
import * as z from 'zod/mini';

const fields = z.partial(
  z.object({
    error: z.unknown(),
    detail: z.unknown(),
    message: z.string(),
    choices: z.array(z.object({ message: z.unknown(), finish_reason: z.nullish(z.string()) })),
  }),
);

const BAD_GATEWAY = 502;

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const event = (data: object): string => `\ndata: ${JSON.stringify(data)}\n\n`;
const lastChunk = (delta: unknown, reason = 'stop'): string =>
  event({ choices: [{ delta, finish_reason: reason }] });

/** One line of an event stream, with its line break. */
function asOpenAiLine(line: string): string {
  const [, field, value = ''] = /^(data|error):\s*(.*?)\s*$/s.exec(line) ?? [];
  // llama.cpp has sent errors in a field that event streams don't have, and that the SDK skips.
  if (field === 'error') return event({ error: jsonIn(value) ?? value });
  // The SDK hides `[DONE]`, which for some servers is the only sign that the reply is whole.
  if (value === '[DONE]') return lastChunk({});
  // An empty one keeps the connection open, and the SDK fails to parse it.
  return field === 'data' && value === '' ? '' : `${line}\n`;
}

function asOpenAiEvents(): TransformStream<string, string> {
  let rest = '';
  return new TransformStream({
    transform(text, out) {
      const lines = (rest + text).split('\n');
      rest = lines.pop() ?? '';
      out.enqueue(lines.map(asOpenAiLine).join(''));
    },
    flush(out) {
      out.enqueue(`${asOpenAiLine(rest)}\n`);
    },
  });
}

/** Some give an error with status 200, under another name or in a list, and some ignore `stream`. */
async function asOpenAiJson(response: Response): Promise<Response> {
  const { ok, status, headers } = response;
  const text = await response.text();
  const [first] = [jsonIn(text)].flat();
  const { error, detail, message, choices: [whole] = [] } = fields.safeParse(first).data ?? {};
  const problem = error ?? (ok ? undefined : (detail ?? message));
  if (problem)
    return Response.json({ error: problem }, { status: ok ? BAD_GATEWAY : status, headers });
  if (!whole) return new Response(text, { status, headers });
  return new Response(lastChunk(whole.message, whole.finish_reason ?? undefined));
}

export async function asOpenAi(response: Response): Promise<Response> {
  const { ok, status, headers, body } = response;
  if (headers.get('content-type')?.includes('json')) return asOpenAiJson(response);
  if (!ok || !body) return response;
  const events = body.pipeThrough(new TextDecoderStream()).pipeThrough(asOpenAiEvents());
  return new Response(events.pipeThrough(new TextEncoderStream()), { status, headers });
}

/** A message's text. Mistral sends a list of parts, with the model's reasoning among them. */
export function textOf(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === 'string' ? content : '';
  const parts = content as ({ type?: string; text?: unknown } | null)[];
  return parts.map((part) => (part?.type === 'text' ? textOf(part.text) : '')).join('');
}
