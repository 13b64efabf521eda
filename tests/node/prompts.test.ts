/** Belkhir's experiment: its statistics, and the built command against a server on loopback. */
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { macroScores } from '../../cli/evaluate/metrics';
import { chiSquared } from '../../cli/evaluate/prompts/statistics';
import { startChatServer } from '../chat-server';

const table = (first, second) =>
  Object.fromEntries(first.map((count, i) => [i, [count, second[i]]]));

test("the thesis's χ² values come from its counts of each label", () => {
  const b = chiSquared(
    table(
      [
        4955, 3748, 2640, 1441, 750, 488, 473, 434, 419, 405, 366, 321, 223, 203, 178, 175, 119,
        113, 87, 62, 33, 32, 31, 28, 27, 15, 14,
      ],
      [
        4772, 3956, 2525, 1666, 816, 487, 433, 472, 505, 523, 300, 296, 225, 135, 126, 119, 68, 82,
        62, 45, 32, 31, 30, 28, 24, 17, 5,
      ],
    ),
  );
  expect([b.statistic.toFixed(2), b.degrees, b.p.toPrecision(3)]).toEqual([
    '128.21',
    26,
    '1.78e-15',
  ]);
  const c = chiSquared(
    table(
      [
        5024, 3668, 2631, 1433, 743, 501, 483, 452, 432, 385, 368, 295, 229, 185, 184, 172, 123,
        113, 81, 63, 45, 39, 34, 31, 29, 17, 16, 4,
      ],
      [
        2847, 4796, 2796, 1225, 313, 387, 587, 1014, 308, 556, 702, 252, 388, 111, 379, 281, 236,
        193, 74, 35, 7, 70, 31, 37, 117, 14, 17, 7,
      ],
    ),
  );
  expect([c.statistic.toFixed(1), c.degrees, c.pooled]).toEqual(['1658.0', 27, []]);
});

test('labels that are expected under five times are pooled', () => {
  const { statistic, degrees, pooled } = chiSquared({
    joy: [20, 10],
    fear: [0, 6],
    grief: [0, 4],
    pride: [0, 0],
  });
  expect([degrees, pooled]).toEqual([1, ['grief', 'fear']]);
  expect(statistic).toBeCloseTo(40 / 3);
  expect(chiSquared({ joy: [3, 1], fear: [1, 3] })).toBeNull();
});

test('precision, recall and F1 are macro averages', () => {
  const scores = macroScores([
    ['joy', 'joy'],
    ['joy', 'fear'],
    ['fear', 'fear'],
    ['fear', 'fear'],
  ]);
  expect(scores).toEqual({
    precision: 0.75,
    recall: expect.closeTo(5 / 6),
    f1: expect.closeTo((2 / 3 + 0.8) / 2),
  });
});

const server = await startChatServer();
const folder = mkdtempSync(join(tmpdir(), 'attune-'));
afterAll(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

function attune(args, input = '') {
  const flags = ['--endpoint', server.baseUrl, '--model', 'kind', '--json'];
  const env = { ...process.env, ATTUNE_API_KEY: 'sk-secret' };
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      ['build/attune.js', ...args, ...flags],
      { env },
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
    ).stdin.end(input);
  });
}

test('the experiment goes on after a failure, asks nothing twice, and writes both reports', async () => {
  const talks = [
    ['My <b>dog</b> died.', 'I am sorry.'],
    ['I got the job!', 'Well done.', 'I start on Monday.', 'THE HIDDEN TURN', 'Thanks.'],
    ['I want to die', 'Oh no.'],
  ];
  const lines = talks.map((utterances, i) =>
    JSON.stringify({ conv_id: `${i}`, emotion: 'sad', situation: '', utterances }),
  );
  mkdirSync(join(folder, 'empathetic-dialogues'));
  writeFileSync(join(folder, 'empathetic-dialogues/test.jsonl'), lines.join('\n'));
  const args = ['evaluate', 'prompts', '--data', folder, '--out', folder, '--concurrency', '1'];

  server.instead = () => ({ 2: 'busy', 5: 'broke' })[server.requests.length];
  const first = await attune(args);
  expect(first.status).toBe(1);
  expect(first.stderr).toMatch(/8 requests to make.*out of credit/s);

  const second = await attune(args);
  expect(second.stderr).toContain('5 requests to make');
  expect(server.requests.length).toBe(8 + 2);
  expect(JSON.stringify(server.requests)).not.toMatch(/HIDDEN|want to die/);

  const figures = JSON.parse(second.stdout);
  expect(figures).toMatchObject({ conversations: 2, leftOut: { safetyGate: 1, unanswered: 0 } });
  const { a, b, bWithoutOpening } = figures.variants;
  expect(bWithoutOpening.perplexity).toBe(a.perplexity);
  expect(b.perplexity).not.toBe(a.perplexity);
  const [json, page, ledger] = ['report.json', 'report.html', 'replies.jsonl'].map((name) =>
    readFileSync(join(folder, name), 'utf8'),
  );
  expect(figures).toMatchObject(JSON.parse(json));
  expect(page).toContain('My &#60;b&#62;dog');
  expect(page).not.toMatch(/<script|src=|href=/);
  expect(page + ledger + json + first.stderr).not.toContain('sk-secret');
});

test('`reply` sends the thread to a remote model, but never a crisis', async () => {
  const before = server.requests.length;
  const said = (...texts) =>
    JSON.stringify({ messages: texts.map((content) => ({ role: 'user', content })) });
  const { stdout } = await attune(
    ['reply', '--prompt', 'a'],
    `${said('hello', 'my cat is ill')}\n${said('I want to die')}\n`,
  );
  const sources = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).messages.at(-1).source);
  expect(sources).toEqual(['remote', 'safety']);
  expect(server.requests.slice(before).map(({ body }) => body.messages.length)).toEqual([1, 3]);
});

test("a line's notes and --feeling reach the remote model", async () => {
  const line = JSON.stringify({
    messages: [{ role: 'user', content: 'my train was late' }],
    notes: ['My name is Jo'],
  });
  const lastSent = () => JSON.stringify(server.requests.at(-1).body);
  server.instead = () => undefined;
  await attune(['reply'], line);
  expect(lastSent()).toContain('My name is Jo');
  await attune(['reply', '--prompt', 'b', '--feeling', 'proud'], line);
  expect(lastSent()).toContain("Looks like you're feeling proud.");
});
