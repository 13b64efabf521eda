/** Reads the public data sets. */
import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { InputError } from '../../common/errors';
import { EMOTIONS, FEELINGS, type Emotion } from '../../common/labels';
import { parseJson, readLines } from '../lines';

const conversation = z.object(
  {
    conv_id: z.string('must be a string'),
    emotion: z.enum(FEELINGS, "must be one of EmpatheticDialogues' labels"),
    utterances: z.tuple([z.string('must be a string')], z.string(), 'must be a list of strings'),
  },
  'must be an object',
);

export type Conversation = z.infer<typeof conversation>;

export interface Comment {
  text: string;
  emotions: Emotion[];
}

/** A file may be under a `data/` of the folder's, or of its set's own as GoEmotions' publisher has it. */
export function findData(folder: string, name: string): string | undefined {
  return [name, join('data', name), join(dirname(name), 'data', basename(name))]
    .map((path) => join(folder, path))
    .find(existsSync);
}

export async function readRecords<Row>(
  folder: string,
  name: string,
  parse: (line: string, number: number) => Row,
): Promise<Row[]> {
  const path = findData(folder, name);
  if (!path) throw new InputError(`There is no ${name} in ${folder}.`);
  const rows: Row[] = [];
  for await (const { number, text } of readLines(createReadStream(path))) {
    try {
      rows.push(parse(text, number));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`${path}, line ${number}: ${error.message}`);
    }
  }
  if (rows.length === 0) throw new InputError(`${path} is empty.`);
  return rows;
}

/** One utterance a row. Quotes are not escaped, and a comma in a text is `_comma_`. */
async function readPublished(folder: string, name: string): Promise<Conversation[]> {
  const conversations = new Map<string, Conversation>();
  await readRecords(folder, name, (line) => {
    const cells = line.split(',').map((cell) => cell.replaceAll('_comma_', ',').trim());
    const [conv_id = '', , label, , , said] = cells;
    if (conv_id === 'conv_id') return;
    if (said === undefined) throw new InputError('There is no utterance, which is the sixth cell.');
    const emotion = FEELINGS.find((feeling) => feeling === label);
    if (!emotion) throw new InputError(`"${label ?? ''}" is none of EmpatheticDialogues' labels.`);
    const begun = conversations.get(conv_id);
    if (begun) begun.utterances.push(said);
    else conversations.set(conv_id, { conv_id, emotion, utterances: [said] });
  });
  if (conversations.size === 0) throw new InputError(`${name} in ${folder} has only its header.`);
  return [...conversations.values()];
}

/** From the publisher's archive as it unpacks, or from JSON Lines. Training does the same. */
export async function readConversations(
  folder: string,
  split: 'train' | 'test',
): Promise<Conversation[]> {
  const [published, lines] = [
    `empatheticdialogues/${split}.csv`,
    `empathetic-dialogues/${split}.jsonl`,
  ];
  if (findData(folder, published)) return readPublished(folder, published);
  if (findData(folder, lines))
    return readRecords(folder, lines, (line) => parseJson(line, conversation));
  throw new InputError(`There is no ${lines} in ${folder}, nor the publisher's ${published}.`);
}

/** For a set that is neither publisher's. Without it, its figures are not measured. */
export async function readOptional<Row>(
  folder: string,
  name: string,
  schema: z.ZodMiniType<Row>,
): Promise<Row[]> {
  if (findData(folder, name)) return readRecords(folder, name, (line) => parseJson(line, schema));
  console.error(`There is no ${name} in ${folder}, so its figures are not measured.`);
  return [];
}

export function readComments(folder: string, split: 'dev' | 'test'): Promise<Comment[]> {
  return readRecords(folder, `goemotions/${split}.tsv`, (line) => {
    const [text = '', labels] = line.split('\t');
    if (labels === undefined) throw new InputError('There is no tab after the text.');
    const emotions = labels.split(',').map((index) => {
      const emotion = /^\s*\d+\s*$/.test(index) ? EMOTIONS[Number(index)] : undefined;
      if (emotion) return emotion;
      throw new InputError(`"${index}" is not a label from 0 to ${EMOTIONS.length - 1}.`);
    });
    return { text, emotions };
  });
}

/** A shuffle that training can repeat: by the SHA-256 of the seed and the conversation's id. */
export function shuffled(conversations: Conversation[], seed: number): Conversation[] {
  return conversations
    .map((row) => ({ row, key: createHash('sha256').update(`${seed}:${row.conv_id}`).digest() }))
    .sort((a, b) => a.key.compare(b.key))
    .map(({ row }) => row);
}
