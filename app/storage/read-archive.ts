/** Reads an export's file, or names the reason why it can't. */
import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import * as z from 'zod/mini';
import { InputError, messageOf } from '../../common/errors';
import { isTooDeep, MAX_DEPTH } from '../../common/json';
import { ARCHIVE_VERSION, archiveSchema, FORMAT, type Archive } from './archive';
import { decryptExport, isEncryptedExport } from './encrypted-export';
import { KINDS } from './kinds';

export const MAX_IMPORT_MB = 200;

/** What is picked by mistake, by how it starts. */
const OTHER_FILES: [RegExp, string][] = [
  [/^(.PNG\r|GIF8|\ufffd{3}[^]{0,4}(JFIF|Exif))/, 'a picture'],
  [/^%PDF-/, 'a PDF'],
  [/^PK\p{Cc}{2}/u, 'a ZIP archive or an office document'],
];

const header = z.object({ format: z.literal(FORMAT), version: z.optional(z.unknown()) });

const ONLY_JSON = 'Only Attune’s JSON export can be imported.';

async function textOf(file: Blob): Promise<string> {
  const start = await file.slice(0, 16).text();
  const kind = OTHER_FILES.find(([pattern]) => pattern.test(start))?.[1];
  if (kind) throw new InputError(`The file is ${kind}. ${ONLY_JSON}`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(
      `The file is not valid UTF-8 text. ${ONLY_JSON} If it is one, it was saved in another encoding: save it as UTF-8, or export it again.`,
    );
  }
}

async function jsonIn(file: Blob): Promise<unknown> {
  const text = await textOf(file);
  if (text.trim() === '') throw new InputError('The file is empty.');
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(
      text.slice(0, 500).includes(FORMAT)
        ? `The file is damaged or cut short: it is no longer valid JSON (${messageOf(error)}).`
        : `The file is not JSON in UTF-8. ${ONLY_JSON}`,
    );
  }
}

function whereIn([list, index, field, turn, ...rest]: PropertyKey[]): string {
  if (list !== 'conversations' || typeof index !== 'number') return `"${String(list)}"`;
  const inner = field === 'turns' && typeof turn === 'number';
  const name = (inner ? rest : [field ?? '']).map(String).join('.');
  return `${name ? `"${name}" in ` : ''}${inner ? `message ${turn + 1} of ` : ''}conversation ${index + 1}`;
}

function refusal(where: string, { code, message }: z.core.$ZodIssue): InputError {
  return new InputError(
    code === 'custom' && message.includes('the limit')
      ? `In the file, ${where} is too long. ${message}`
      : `The file is damaged: ${where} is missing or wrong.`,
  );
}

function archiveIn(json: unknown): Archive {
  if (isTooDeep(json))
    throw new InputError(`The file is nested more than ${MAX_DEPTH} levels deep, as no export is.`);
  const { format, version } = header.safeParse(json).data ?? {};
  if (!format) throw new InputError('The file is JSON, but not an export from Attune.');
  if (typeof version === 'number' && version > ARCHIVE_VERSION) {
    throw new InputError(
      `The file is from a newer Attune, in format ${version}. Update this one first.`,
    );
  }
  // Version 1 had no collections.
  const current = version === 1 ? { ...(json as object), version: 2, items: [] } : json;
  const { data: archive, error } = archiveSchema.safeParse(current);
  if (!archive) {
    const [issue] = error.issues as [z.core.$ZodIssue];
    throw refusal(whereIn(issue.path), issue);
  }
  // A kind that this version doesn't know is taken as it is, for the version that does.
  for (const [index, { kind, value }] of archive.items.entries()) {
    const issue = KINDS.find((each) => each.kind === kind)?.schema.safeParse(value).error
      ?.issues[0];
    if (issue) throw refusal(`"${issue.path.join('.')}" in item ${index + 1} (${kind})`, issue);
  }
  return archive;
}

export async function readArchive(file: Blob, passphrase?: string): Promise<Archive> {
  if (file.size > MAX_IMPORT_MB * 1e6) {
    throw new InputError(
      `The file has ${Math.ceil(file.size / 1e6)} MB, and the limit is ${MAX_IMPORT_MB}.`,
    );
  }
  if (!(await isEncryptedExport(file))) return archiveIn(await jsonIn(file));
  if (passphrase === undefined) throw new InputError('The file needs its passphrase.');
  return archiveIn(await jsonIn(await decryptExport(file, passphrase)));
}
