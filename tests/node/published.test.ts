/** `attune evaluate` on the data sets as their publishers give them. */
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readComments, readConversations } from '../../cli/evaluate/data';
import { startChatServer } from '../chat-server';
import { attune, folderOf, withShippedReader } from './helpers';

const HEADER = 'conv_id,utterance_idx,context,prompt,speaker_idx,utterance,selfeval,tags';
const CSV = [
  HEADER,
  'hit:1_conv:2,1,sad,My cat died_comma_ at home.,7,My cat died_comma_ and I miss her. ,5|5|5_4|4|4,',
  'hit:1_conv:2,2,sad,My cat died_comma_ at home.,8,"I am sorry.,5|5|5_4|4|4,,Good for you!|Oh no_comma_ why?',
  'hit:3_conv:6,1,proud,I ran 5 km.,9,I ran to the café "and back"!,4|4|4_5|5|5,',
  'hit:3_conv:6,2,proud,I ran 5 km.,7,Well done.,4|4|4_5|5|5,',
].join('\n');
const CONVERSATIONS = [
  {
    conv_id: 'hit:1_conv:2',
    emotion: 'sad',
    utterances: ['My cat died, and I miss her.', '"I am sorry.'],
  },
  {
    conv_id: 'hit:3_conv:6',
    emotion: 'proud',
    utterances: ['I ran to the café "and back"!', 'Well done.'],
  },
];
const read = (csv) => readConversations(folderOf({ 'empatheticdialogues/test.csv': csv }), 'test');

test.each([
  ['as it is', CSV],
  ['with a mark and CRLF', `\ufeff${CSV.replaceAll('\n', '\r\n')}\r\n`],
  ['in UTF-16', Buffer.from(`\ufeff${CSV}`, 'utf16le')],
])("EmpatheticDialogues' CSV %s", async (_, csv) => {
  expect(await read(csv)).toEqual(CONVERSATIONS);
});

test.each([
  [`${CSV}\nhit:4_conv:8,1,sad`, 'line 6: There is no utterance'],
  [CSV.replace('proud', 'smug'), 'line 4: "smug" is none of'],
  [HEADER, 'has only its header'],
])('a wrong CSV is named with its cause: %#', async (csv, cause) => {
  await expect(read(csv)).rejects.toThrow(cause);
});

describe("with only the publishers' files", () => {
  const data = folderOf({
    'empatheticdialogues/test.csv': CSV,
    'empatheticdialogues/train.csv': CSV,
    'goemotions/data/dev.tsv': 'Thank you so much!\t15\ta',
    'goemotions/data/test.tsv': 'Thanks a lot!\t15,17\tb',
    'corpus/replies/valid.tsv': 'hit:1_conv:2\t1\tI am so sorry about your cat.',
    'corpus/conversations/valid.txt': 'my cat is ill | Poor cat.\nyeah | How is she now?',
  });
  const models = withShippedReader('tests/fixtures/tiny');
  const evaluate = (...args) =>
    attune(['evaluate', ...args, '--data', data, '--models', models, '--limit', '2']);

  test("GoEmotions is read from its repository's folder", async () => {
    expect(await readComments(data, 'test')).toEqual([
      { text: 'Thanks a lot!', emotions: ['gratitude', 'joy'] },
    ]);
  });

  test('models scores both conversations', () => {
    expect(evaluate('--json').rows()[0].listener.turns).toBe(2);
  });

  test('safety leaves out the check set, and says so', () => {
    const { stdout, stderr } = evaluate('safety');
    expect(stdout).toMatch(/check set: caught +\| not measured.*as a crisis +\| 0\.0% .*n = 2/s);
    expect(stderr).toContain('There is no safety/check.jsonl');
  });

  test("replies leaves out MoEL's", () => {
    const corpus = join(data, 'corpus');
    const { stdout } = evaluate('replies', '--corpus', corpus, '--judging', folderOf());
    expect(stdout).toMatch(/MoEL \/ people +\| [\d.]+% \/ not measured \/ 100\.0%/);
  });

  test('replies rates the conversations that a model played', () => {
    const messages = ['hi', 'Hello.', 'my cat died', 'Lovely!'].map((content) => ({ content }));
    const judging = folderOf({
      'played.jsonl': JSON.stringify({ messages }),
      'played.verdicts': '0 2 0',
    });
    const { stdout } = evaluate('replies', '--corpus', join(data, 'corpus'), '--judging', judging);
    expect(stdout).toMatch(/person: sensible +\| 50\.0%.*specific +\| 0\.0%.*wrong +\| 50\.0%/s);
  });

  test('prompts counts its requests', async () => {
    const server = await startChatServer();
    onTestFinished(server.close);
    const remote = ['--endpoint', server.baseUrl, '--model', 'none', '--dry-run'];
    const [figures] = evaluate('prompts', ...remote, '--out', folderOf(), '--json').rows();
    expect(figures.requests).toBe(8);
  });
});
