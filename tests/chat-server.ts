/** A Chat Completions server on loopback. The model's name chooses how it behaves. */
import { once } from 'node:events';
import { createServer } from 'node:http';

const event = (data) => `data: ${JSON.stringify(data)}\n\n`;
const delta = (fields, finish = null) =>
  event({ choices: [{ delta: fields, finish_reason: finish }] });
const words = (text) =>
  text
    .split(/(?<= )/)
    .map((content) => delta({ content }))
    .join('');
const END = `${delta({}, 'stop')}${event({ choices: [] })}data: [DONE]\n\n`;

function streaming(response) {
  response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
  return response;
}

const says = (text) => (response) => streaming(response).end(words(text) + END);

const fails =
  (status, message, code = null, headers = {}) =>
  (response) =>
    response
      .writeHead(status, { 'content-type': 'application/json', ...headers })
      .end(JSON.stringify({ error: { message, type: 'error', param: null, code } }));

const json = (response, status, value) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));

const MODELS = {
  kind: says('That sounds like a lot. What happened next?'),
  markdown: says(
    '**Oh no.** <img src=x onerror=alert(1)> ![a cat](http://127.0.0.1:9/cat.png) [here](javascript:alert(1))\n\n- rest\n- eat',
  ),
  echoing: (response, { messages }) => says(`${messages.at(-1).content} Tell me more.`)(response),
  thinking: says('<think>They are sad.</think> I am sorry.'),
  unopened: says('They are sad, so I should be kind.\n</think>\n\nI am sorry.'),
  rambling: says(`${'Hmm, let me see.'.repeat(700)} </think> I am sorry.`),
  bracketed: says('[THINK]They are sad. [/THINK]I am sorry.'),
  parts: (response) =>
    streaming(response).end(
      delta({ content: [{ type: 'thinking', thinking: [{ type: 'text', text: 'Sad.' }] }] }) +
        delta({ content: [{ type: 'text', text: 'I am ' }] }) +
        delta({ content: 'sorry.' }) +
        END,
    ),
  unfinished: (response) => streaming(response).end(`${words('I am sorry.')}data: [DONE]`),
  pinging: (response) =>
    streaming(response).end(`data:\n\n${words('I am ')}data: \r\n\r\n${words('sorry.')}${END}`),
  endless: (response) => streaming(response).write(words(`${'la'.repeat(500)} `.repeat(50))),
  table: says('Breathe in\nBreathe out\n\n| Stay | Go |\n|---|---|\n| friends | pay |'),
  wordy: (response) => streaming(response).end(words('Well, ') + delta({}, 'length')),
  slow: (response) => streaming(response).write(words('I was just going to ')),
  silent: streaming,
  broken: (response) => streaming(response).end(words('I was just ')),
  cut: (response) => streaming(response).write(words('I was just '), () => response.destroy()),
  late: (response) =>
    streaming(response).end(words('I was ') + event({ error: { message: 'Overloaded' } })),
  refusing: (response) => streaming(response).end(delta({ refusal: 'I cannot help.' }) + END),
  filtered: (response) => streaming(response).end(delta({}, 'content_filter')),
  empty: (response) => streaming(response).end(END),
  locked: (response, _, { authorization }) =>
    fails(401, `Incorrect API key: ${authorization}`, 'invalid_api_key')(response),
  broke: fails(429, 'You exceeded your quota.', 'insufficient_quota'),
  busy: fails(429, 'Slow down.', 'rate_limit_exceeded', { 'retry-after': '0' }),
  small: fails(400, 'Too long.', 'context_length_exceeded'),
  polite: fails(200, 'No credit.', 'insufficient_quota'),
  detailed: (response) => json(response, 400, { detail: 'Model foo not found' }),
  unstreamed: (response) =>
    json(response, 200, { choices: [{ message: { content: 'All at once.' } }] }),
  pathless: (response) =>
    json(response, 200, { error: 'Unexpected endpoint or method. (POST /chat/completions).' }),
  overflowing: (response) =>
    streaming(response).end(
      'error: {"code":400,"message":"the request exceeds the available context size"}\n\ndata: [DONE]\n\n',
    ),
  prefill: fails(500, 'Assistant response prefill is incompatible with enable_thinking.'),
  strict: (response) =>
    json(response, 400, { message: 'Expected last role User or Tool but got assistant' }),
  listed: (response) =>
    json(response, 400, [{ error: { code: 400, message: 'API key not valid.' } }]),
  moved: (response) => response.writeHead(307, { location: '/elsewhere' }).end(),
  page: (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<html>Sign in'),
};

/** For each model that fails, what the person must be told. */
export const FAILURES = {
  locked: /did not accept the key.*\[key\]/,
  broke: /out of credit/,
  busy: /too many requests/,
  unknown: /has no such model/,
  polite: /out of credit/,
  detailed: /has no such model.*foo/,
  small: /too long for this model/,
  silent: /sent no words for 1 s/,
  broken: /broke off/,
  cut: /broke off/,
  late: /had an error of its own.*Overloaded/,
  refusing: /declined to answer/,
  filtered: /declined to answer/,
  empty: /empty reply/,
  pathless: /Check the address: most end in \/v1/,
  overflowing: /too long for this model/,
  prefill: /Choose another prompt/,
  strict: /Choose another prompt/,
  listed: /did not accept the key/,
  moved: /sent the request elsewhere/,
  page: /did not answer as a chat server does/,
};

/** While `instead` gives a model's name, the server behaves as that one. */
export async function startChatServer() {
  const chat = { requests: [], allowsOrigins: true, instead: () => undefined };
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    if (chat.allowsOrigins) {
      response.setHeader('access-control-allow-origin', '*');
      response.setHeader('access-control-allow-headers', 'authorization, content-type');
    }
    if (method === 'OPTIONS') return response.writeHead(204).end();
    if (method === 'GET') {
      const data = [{ id: 'markdown' }, { id: 'kind' }];
      return json(response, 200, { data });
    }
    const body = JSON.parse(Buffer.concat(await request.toArray()));
    chat.requests.push({ url, headers, body });
    const behave =
      MODELS[chat.instead() ?? body.model] ?? fails(404, 'No such model.', 'model_not_found');
    behave(response, body, headers);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(chat, {
    baseUrl: `http://127.0.0.1:${server.address().port}/v1`,
    closeIdle: () => server.closeIdleConnections(),
    close() {
      server.close();
      server.closeAllConnections();
    },
  });
}
