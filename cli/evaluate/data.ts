/** Reads the public data sets. */
import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { InputError } from '../../models/errors';
import { EMOTIONS, FEELINGS, type Emotion } from '../../models/labels';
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

/** `folder` may hold the data sets itself, or under `data/`. */
export async function readRecords<Row>(
  folder: string,
  name: string,
  parse: (line: string, number: number) => Row,
): Promise<Row[]> {
  const path = [join(folder, name), join(folder, 'data', name)].find(existsSync);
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

export function readConversations(
  folder: string,
  split: 'train' | 'test',
): Promise<Conversation[]> {
  return readRecords(folder, `empathetic-dialogues/${split}.jsonl`, (line) =>
    parseJson(line, conversation),
  );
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
