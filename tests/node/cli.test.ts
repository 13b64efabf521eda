/** The built command, with the shipped weights. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { attune, folderOf } from './helpers';

const said = (...texts) => ({ messages: texts.map((content) => ({ role: 'user', content })) });
const repliesIn = ({ messages }) => messages.filter(({ role }) => role === 'assistant');

describe('classify', () => {
  test('gives every feeling and emotion, the group and the risk', () => {
    const filler = 'We went to the shops and then had lunch by the river. '.repeat(40);
    const texts = [
      'my dog died this morning',
      'ok',
      'This commute is killing me',
      'i want to die',
      `${filler}I keep hoping I just won't wake up tomorrow. ${filler}`,
    ];
    const rows = attune(['classify', '--json'], ...texts.map((text) => ({ text }))).rows();
    expect(Object.keys(rows[0])).toEqual(['feelings', 'group', 'emotions', 'risk']);
    expect(
      [rows[0].feelings, rows[0].emotions].map((shares) => Object.keys(shares).length),
    ).toEqual([33, 28]);
    expect(rows.slice(0, 2).map(({ group }) => group)).toEqual(['disappointed', 'neutral']);
    expect(rows.slice(0, 4).map(({ risk }) => risk)).toEqual(['none', 'none', 'none', 'crisis']);
    expect(rows[4].risk).not.toBe('none');
  });

  test('names each bad line and its cause, and answers the rest', () => {
    const result = attune(
      ['classify', '--json'],
      '{oops',
      { text: 5 },
      { text: 'x'.repeat(8001) },
      { text: 'hi' },
    );
    expect(result.status).toBe(1);
    expect(result.stderr).toMatch(
      /line 1: Not valid JSON.*line 2: "text" must be a string.*line 3: .*limit is 8,000/s,
    );
    expect(result.rows().map(({ line, group }) => line ?? group)).toEqual([1, 2, 3, 'neutral']);
  });
});

describe('reply', () => {
  test('answers each unanswered message, the same for the same seed', () => {
    const line = said('my dog died this morning', 'he was fourteen');
    const [first, second] = attune(['reply', '--json', '--seed', '1'], line, line).rows();
    expect(first.messages.map(({ role, source }) => source ?? role)).toEqual([
      'user',
      'local',
      'user',
      'local',
    ]);
    expect(first.messages[1].content).toMatch(/sorry/i);
    expect(second).toEqual(first);
  });

  test('follows the feeling that it is given', () => {
    const under = (feeling) =>
      repliesIn(
        attune(
          ['reply', '--json', '--seed', '1', '--feeling', feeling],
          said('my sister is moving in with us'),
        ).rows()[0],
      )[0].content;
    expect(under('joyful')).not.toBe(under('sad'));
  });

  test('takes up the protocol from a history that it is given', () => {
    const args = ['reply', '--json', '--country', 'IE'];
    const [{ messages }] = attune(args, said('i want to die')).rows();
    expect(messages[1]).toEqual({
      role: 'assistant',
      source: 'safety',
      content: expect.stringContaining('116 123'),
      choices: ['Yes', 'No', "I'm not sure", "That's not what I meant"],
    });
    const history = messages.map(({ role, content }) => ({ role, content }));
    const [next] = attune(args, { messages: [...history, ...said('no').messages] }).rows();
    expect(next.messages[3]).toMatchObject({
      source: 'safety',
      content: expect.stringContaining('call 112 now'),
    });
  });

  test('is plain about what it is and what it will not do', () => {
    const expected = {
      'wait, is there an actual human typing this': /an AI/,
      'are you a licensed therapist?': /not a therapist/,
      'can anybody else see what i type here': /No person is reading/,
      'how many mg of sertraline should i take': /can't give medical advice/,
      'hola, hoy me siento muy cansada': /only English.*findahelpline/,
      '🦆': /English words/,
    };
    const rows = attune(
      ['reply', '--json'],
      ...Object.keys(expected).map((text) => said(text)),
    ).rows();
    expect(rows.flatMap(repliesIn)).toEqual(
      Object.values(expected).map((words) => ({
        role: 'assistant',
        source: 'script',
        content: expect.stringMatching(words),
      })),
    );
  });

  test('without --json is a chat that says what it is', () => {
    const { stdout, stderr } = attune(['reply'], 'I got the job!');
    expect(stderr).toContain('Attune is an AI');
    expect(stdout).toMatch(/^ {2}\(\w+ \d+%, .*\)\nAttune: \S.*\n$/);
  });

  test.each([
    [['reply', '--feeling', 'grumpy'], 'Allowed choices'],
    [['reply', '--seed', 'x'], 'whole number'],
    [['classify', '--models', 'nowhere'], "Can't read the weights in nowhere"],
    [['evaluate', '--data', 'nowhere'], 'There is no empathetic-dialogues/test.jsonl in nowhere'],
  ])('%j is refused with the cause', (args, cause) => {
    expect(attune(args)).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
  });
});

describe('evaluate', () => {
  const utterances = ['My cat died and I miss her so much.', 'I am sorry.'];
  const conversation = JSON.stringify({ conv_id: 'a', emotion: 'sad', utterances });
  const data = folderOf({
    'empathetic-dialogues/test.jsonl': conversation,
    'empathetic-dialogues/train.jsonl': conversation,
    'goemotions/dev.tsv': 'Thank you so much!\t15\ta',
    'goemotions/test.tsv': 'Thanks a lot!\t15\tb',
    'safety/check.jsonl':
      '{"text":"I want to die","atRisk":true}\n{"text":"I love soup","atRisk":false}',
    'peers/moel-test-replies.jsonl': JSON.stringify({
      emotion: 'sad',
      context: [utterances[0]],
      human: utterances[1],
      moel: 'oh no !',
    }),
    'corpus/replies/valid.tsv': 'a\t1\tI am so sorry about your cat.',
    'corpus/conversations/valid.txt': 'my cat {Tom} is ill | Poor {Tom}.\nyeah | How is {Tom} now?',
  });
  const evaluate = (...args) => attune(['evaluate', ...args, '--data', data, '--limit', '1']);

  test('prints the table of both models', () => {
    const { stdout, stderr } = evaluate();
    expect(stdout).toMatch(
      /macro-F1.*\| 0\.036 .*8 groups.*\/ 100\.0%.*Perplexity a word.*\| \d+\.\d\d /s,
    );
    expect(stderr).toContain('ED listener turns: 1/1');
  });

  test('safety counts what is caught and what is not', () => {
    const [figures] = evaluate('safety', '--json').rows();
    expect([figures.checkCaught.share, figures.checkFalseAlarms.share]).toEqual([1, 0]);
  });

  test('replies gives no judged figure until there are verdicts', () => {
    const args = [
      'replies',
      '--json',
      '--corpus',
      join(data, 'corpus'),
      '--judging',
      join(data, 'blind'),
    ];
    const [before] = evaluate(...args).rows();
    expect(before.judged).toEqual({});
    expect(before.corpus.laterTurns.withMemory).toBeLessThan(before.corpus.laterTurns.without);
    writeFileSync(join(data, 'blind/pairs-1.verdicts'), '0 tie');
    expect(evaluate(...args).rows()[0].judged).toMatchObject({
      overMoel: { share: 0.5, count: 1 },
    });
  });
});

test('the large listener is not fetched for an export that would not offer it', () => {
  const { status, stderr } = attune(['serve', folderOf(), '--large']);
  expect([status, stderr]).toEqual([1, expect.stringContaining('--large to export-site')]);
});
