/** Puts what other servers answer into the form that the `openai` package expects. */
import * as z from 'zod/mini';

const body = z.partial(
  z.object({
    error: z.unknown(),
    detail: z.unknown(),
    message: z.string(),
    choices: z.array(z.object({ message: z.unknown(), finish_reason: z.nullish(z.string()) })),
  }),
);

const BAD_GATEWAY = 502;

function parsed(text: string): z.infer<typeof body> {
  try {
    return body.parse(JSON.parse(text));
  } catch {
    return {};
  }
}

/** Some give an error with status 200 or under another name, and some ignore `stream`. */
export async function asOpenAi(response: Response): Promise<Response> {
  const { ok, status, headers } = response;
  if (!headers.get('content-type')?.includes('json')) return response;
  const text = await response.text();
  const { error, detail, message, choices: [whole] = [] } = parsed(text);
  const problem = error ?? (ok ? undefined : (detail ?? message));
  if (problem)
    return Response.json({ error: problem }, { status: ok ? BAD_GATEWAY : status, headers });
  if (!whole) return new Response(text, { status, headers });
  const choice = { delta: whole.message, finish_reason: whole.finish_reason ?? 'stop' };
  return new Response(`data: ${JSON.stringify({ choices: [choice] })}\n\n`);
}
