/** The three files that a person can take away. In each, what they wrote stays plain text. */
import Papa from 'papaparse';
import { familyOf, type Word } from '../../common/families';
import { mainFeelings } from '../../common/labels';
import { EVALUATED } from '../../common/spreadsheet';
import { storedCheckIns } from '../journal/check-ins';
import { localTime } from '../journal/dates';
import { BRAND_NAME } from '../ui/Brand';
import { archiveOf, turnsOf, type Archive } from './archive';
import { encryptExport } from './encrypted-export';
import { titleFor } from './library';
import type { Turn } from './records';
import { loadForExport } from './transcripts';

/** Where the list separator is a semicolon, a spreadsheet ignores the quotes and splits at these. */
const INNER_FORMULA = /(?<=[;\t\r\n][ "]*)[=+\-@]/g;

function escaped(text: string): string {
  return text
    .replace(/[\\`*_[\]<>#|~&$=]|^\s*[-+]|(?<=^\s*\d+)[.)]/gm, (mark) => mark.replace(/\S/, '\\$&'))
    .replace(/^[ \t]+/gm, '');
}

const quoted = (text: string): string =>
  escaped(text)
    .split(/\r\n?|\n/)
    .map((line) => `> ${line}`)
    .join('  \n');

const timeOf = ({ sentAt, utcOffset }: Turn): string => localTime(sentAt, utcOffset);

/** The person's own word counts over the guess. */
const feelingsOf = ({ corrected, feelings }: Turn): Word[] =>
  corrected ?? (feelings ? mainFeelings(feelings) : []);

function turnAsMarkdown(turn: Turn): string[] {
  const felt = feelingsOf(turn).join(' and ');
  const { content = '', sent, paper } = turn.reply ?? {};
  const writer = sent ? escaped(sent.body.model) : paper && 'a paper’s research model';
  return [
    `**You**, ${timeOf(turn)}${felt && `, ${turn.corrected ? 'feeling' : 'sounding'} ${felt}`}`,
    quoted(turn.content),
    ...(content ? [`**${BRAND_NAME}**${writer ? `, by ${writer}` : ''}`, quoted(content)] : []),
  ];
}

function asMarkdown({ conversations, incomplete }: Archive): string {
  const parts = conversations.flatMap((conversation) => {
    const turns = turnsOf(conversation);
    const title = escaped(titleFor(conversation.title, turns).replace(/\s+/g, ' '));
    return [`## ${title}`, ...turns.flatMap(turnAsMarkdown)];
  });
  const warning = incomplete ? ['This is incomplete: the stored history could not be read.'] : [];
  return `${[`# Conversations with ${BRAND_NAME}`, ...warning, ...parts].join('\n\n')}\n`;
}

function csvRow(
  time: string,
  title: string,
  words: Word[],
  isOwn: boolean,
  text: string,
): string[][] {
  const [first, second = ''] = words;
  return first
    ? [[time, title, first, second, familyOf(first), isOwn ? 'you' : BRAND_NAME, text]]
    : [];
}

function checkInRow({ kind, value }: Archive['items'][number]): string[][] {
  const checkIn = kind === storedCheckIns.kind && storedCheckIns.schema.safeParse(value).data;
  if (!checkIn) return [];
  const { day, time, feeling, note, activities } = checkIn;
  const text = [note, activities?.join(' | ')].filter(Boolean).join('\n');
  return csvRow(time ? `${day} ${time}` : day, 'Check-in', [feeling], true, text);
}

function asCsv({ conversations, items }: Archive): string {
  const messages = conversations.flatMap((conversation) => {
    const turns = turnsOf(conversation);
    const title = titleFor(conversation.title, turns);
    return turns.flatMap((turn) =>
      csvRow(timeOf(turn), title, feelingsOf(turn), !!turn.corrected, turn.content),
    );
  });
  const rows = [...messages, ...items.flatMap(checkInRow)];
  const header = [
    'time',
    'conversation',
    'feeling',
    'second feeling',
    'group',
    'named by',
    'message',
  ];
  const data = [header, ...rows.sort(([a = ''], [b = '']) => Number(a > b) - Number(a < b))];
  // The byte order mark is what tells Excel that it is UTF-8.
  return `\ufeff${Papa.unparse(
    data.map((row) => row.map((cell) => cell.replace(INNER_FORMULA, "'$&"))),
    { quotes: true, escapeFormulae: EVALUATED },
  )}\r\n`;
}

const KINDS = {
  json: {
    name: 'attune',
    type: 'application/json',
    write: (archive: Archive) => `${JSON.stringify(archive)}\n`,
  },
  md: { name: 'attune', type: 'text/markdown', write: asMarkdown },
  csv: { name: 'attune-journal', type: 'text/csv', write: asCsv },
};

export type ExportKind = keyof typeof KINDS;

export interface Exported extends File {
  /** False if storage could not be read. The file then says so, in its name too. */
  isWhole: boolean;
  /** The records that are damaged or from a newer version, and that only the JSON export has. */
  leftOut: number;
}

/** With a passphrase the file is encrypted, and only Attune's import opens it. */
export async function exportFile(kind: ExportKind, passphrase?: string): Promise<Exported> {
  const { name, type, write } = KINDS[kind];
  const [now, { entries, isWhole }] = [new Date(), await loadForExport()];
  const archive = archiveOf(entries, now);
  const text = write(isWhole ? archive : { ...archive, incomplete: true });
  const stem = `${name}${isWhole ? '' : '-INCOMPLETE'}-${localTime(now.getTime()).slice(0, 10)}`;
  const file =
    passphrase === undefined
      ? new File([text], `${stem}.${kind}`, { type })
      : new File(await encryptExport(text, passphrase), `${stem}.attune`, {
          type: 'application/octet-stream',
        });
  return Object.assign(file, { isWhole, leftOut: kind === 'json' ? 0 : archive.unread.length });
}
