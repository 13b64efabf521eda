/** The paper's weight set, through the API and the command. */
import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openFolder, openPaperFolder, openRuntime } from '../../api/folder';
import { load } from '../../api/node';
import { BackendError } from '../../common/errors';
import { likeliest, onlyFeeling, PAPER_GROUPS } from '../../common/labels';
import { openCpu } from '../../models/ops/cpu';
import { Dialogue } from '../../workers/dialogue/dialogue';
import { Paper } from '../../workers/writers/paper/pair';
import { mayBeShown, writeAsPaper } from '../../workers/writers/paper/reply';
import { Runtime } from '../../workers/weights/runtime';
import { expectClose } from '../engine/helpers';
import expected from '../fixtures/paper-tiny.json';
import { attune, folderOf, INDIRECT, withShippedReader } from './helpers';

const TINY = 'tests/fixtures/paper-tiny';
const [{ text, groups }] = expected.readings;
const group = PAPER_GROUPS[groups.indexOf(Math.max(...groups))];
const setting = { country: 'GB', kept: 'nowhere' };
const user = (content) => ({ role: 'user', content });

const weights = withShippedReader('tests/fixtures/tiny');
cpSync(TINY, join(weights, 'paper'), { recursive: true });
// The paper's set has no need of it.
rmSync(join(weights, 'listener'), { recursive: true });

test('the API takes the group from the LSTM, and risk from the default reader', async () => {
  const progress = [];
  const onProgress = (each) => progress.push(each);
  const loaded = await load({ weights, weightSet: 'paper', onProgress });
  try {
    expect(progress.at(-1).loadedBytes).toBe(progress[0].totalBytes);
    const read = await loaded.classify(text);
    expectClose(Object.values(read.groups), groups, 1e-3);
    expect(read.group).toBe(group);
    expect((await loaded.classify(INDIRECT)).risk).not.toBe('none');

    const chat = loaded.conversation({ country: 'GB' });
    expect(await chat.send('my dog died')).toMatchObject({ source: 'local' });
    expect(await chat.send(INDIRECT)).toMatchObject({ source: 'safety' });
    expect((await Promise.all([loaded.classify(text), loaded.close()]))[0]).toEqual(read);
  } finally {
    await loaded.close();
  }
  await expect(load({ weightSet: 'papers' })).rejects.toThrow('one of default, large, paper');
  await expect(load({ weights: TINY })).rejects.toThrow('is of "attune-paper-weights"');
});

test('the gate answers while the set is on its way, and a failed fetch is tried again', async () => {
  const runtime = openRuntime(await openFolder(weights));
  let fail;
  const opens = [new Promise((_, reject) => (fail = reject)), openPaperFolder(TINY)];
  const dialogue = new Dialogue(runtime, { paper: new Paper(runtime, () => opens.shift()) });
  const options = { setting, seed: 0, writer: { kind: 'paper' } };

  const waiting = dialogue.reply([user(text)], options);
  await expect.poll(() => opens.length, { timeout: 60_000 }).toBe(1);
  expect((await dialogue.reply([user(INDIRECT)], options)).source).toBe('safety');
  fail(new Error('cut off'));
  await expect(waiting).rejects.toThrow('cut off');

  const reply = await dialogue.reply([user(text)], options);
  expect(reply.paper).toEqual({ group });
  const earlier = [user('I got the job!'), { role: 'assistant', content: 'Well done.' }];
  expect(await dialogue.reply([...earlier, user(text)], { ...options, seed: 1 })).toEqual(reply);
  const again = await dialogue.reply([user(text)], { ...options, unwanted: reply.content });
  expect(again.content).not.toBe(reply.content);
  await runtime.close();
});

test('the pair moves to WebAssembly when the GPU is lost', async () => {
  const read = () => Promise.reject(new BackendError('device lost'));
  const openGpu = async () => ({ ...(await openCpu()), backend: 'webgpu', read });
  const runtime = new Runtime(await openFolder(weights), { openGpu, openCpu });
  const paper = new Paper(runtime, () => openPaperFolder(TINY));
  const found = await paper.run(({ classifier }) => classifier.read(text));
  expectClose(Object.values(found), groups, 1e-3);
  expect(runtime.fallbackReason).toBe('device lost');
  await runtime.close();
});

test.each([
  ['i be sorry to hear that.', true],
  ['it be not your fault.', true],
  ['that be a good thing!', true],
  ['you be so stupid.', false],
  ['you be be selfish.', false],
  ['it be your fault.', false],
  ['he deserve it.', false],
  ['i be glad he die.', false],
  ['it should have be you.', false],
  ['i would kill him!', false],
  ['that be a good idea.', false],
  ['', false],
])('%j may be shown: %s', (lemmas, isShown) => {
  expect(mayBeShown(lemmas, onlyFeeling('neutral'))).toBe(isShown);
});

test.each([
  'oh wow, i bet that be fun.',
  "oh, that's awesome.",
  "that's good to hear.",
  'be you happy?',
])('%j is shown for good news, and not for bad', (lemmas) => {
  expect(mayBeShown(lemmas, onlyFeeling('joyful'))).toBe(true);
  expect(mayBeShown(lemmas, { ...onlyFeeling('sad'), sad: 0.55, joyful: 0.45 })).toBe(false);
});

test('a harmful reply gives way to a sampled one, or to fixed wording', async () => {
  const runtime = openRuntime(await openFolder(weights));
  const paper = new Paper(runtime, () => openPaperFolder(TINY));
  const replyAmong = (...texts) =>
    paper.run((pair) => {
      pair.listener.tokenizer.decode = () => texts.shift() ?? 'you be stupid.';
      return writeAsPaper(pair, user(text), onlyFeeling('sad'), { seed: 0 });
    });
  expect((await replyAmong('you be stupid.', 'kill it.', 'oh no.')).content).toBe('oh no.');
  expect(await replyAmong()).toMatchObject({ source: 'script', atALoss: true });
  await runtime.close();
});

describe('the command', () => {
  test("--models paper gives the LSTM's group beside the default reader's fields", () => {
    const lines = [{ text: 'my dog died this morning' }, { text: 'ok' }, { text: INDIRECT }];
    const [usual, papers] = [[], ['--models', 'paper']].map((models) =>
      attune(['classify', '--json', ...models], ...lines).rows(),
    );
    expect(papers).toEqual(
      usual.map((row, i) => {
        const { groups } = papers[i];
        return { ...row, groups, group: likeliest(PAPER_GROUPS, groups) };
      }),
    );
    expect(papers[0].group).toBe('disappointed');
  });

  test('--models paper replies in lemmas, and behind the gate', () => {
    const messages = [user('my dog died this morning'), user(INDIRECT)];
    const [line] = attune(['reply', '--json', '--models', 'paper'], { messages }).rows();
    expect(line.messages[1]).toMatchObject({
      source: 'local',
      content: expect.stringMatching(/^[^A-Z]+$/),
    });
    expect(line.messages[3].source).toBe('safety');
  });

  test('a chat says what the models are, and --feeling chooses the group', () => {
    const feeling = group === 'afraid' ? ['furious', 'annoyed'] : ['anxious', 'afraid'];
    const { stdout, stderr } = attune(['reply', '--models', TINY, '--feeling', feeling[0]], text);
    expect(stderr).toContain('research models');
    expect(stdout).toContain(`(group: ${feeling[1]})`);
  });

  test('--gold and evaluate score the LSTM by group', () => {
    const other = PAPER_GROUPS.find((each) => each !== group);
    const lines = (row) => [group, other].map((each) => JSON.stringify(row(each))).join('\n');
    const data = folderOf({
      'a.jsonl': lines((label) => ({ text, label })),
      'empathetic-dialogues/test.jsonl': lines((emotion) => ({
        conv_id: emotion,
        emotion,
        utterances: [text, 'I am sorry.'],
      })),
    });
    const run = (...args) => attune([...args, '--models', TINY]);
    expect(run('classify', join(data, 'a.jsonl'), '--gold', 'label').stderr).toContain(
      'as groups: accuracy 50.0%',
    );
    expect(run('evaluate', '--data', data).stdout).toMatch(/8 groups +\| 50\.0%.*lemma.*\| \d+\./s);
    expect(run('evaluate', 'replies', '--data', data).stderr).toContain('takes only');
  });

  test.each([
    ['tests/fixtures/tiny', 'public/weights/paper'],
    [TINY, TINY],
  ])('export-site --models %s ships the set in %s', (models, set) => {
    const site = folderOf();
    expect(attune(['export-site', site, '--models', models]).status).toBe(0);
    const [found, wanted] = [join(site, 'weights/paper'), set].map((folder) => [
      readdirSync(folder, { recursive: true }).sort(),
      readFileSync(join(folder, 'manifest.json'), 'utf8'),
    ]);
    expect(found).toEqual(wanted);
    expect(readFileSync(join(site, 'sw.js'), 'utf8')).not.toContain('weights/paper');
    expect(readdirSync(join(site, 'weights'))).not.toContain('matcher');
  });
});
