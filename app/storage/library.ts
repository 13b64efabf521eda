/** All the conversations: their dates, their titles, and search. */
import { keyOf, titleFrom, titleKey, turnFrom, type Turn, type TurnKey } from './records';
import { loadEntry, loadEverything, loadTurnKeys } from './transcripts';

const TITLE_CHARACTERS = 60;
/** A greeting makes a poor title, so it is looked for in this many messages. */
const TITLE_TURNS = 3;
const EXCERPT_CHARACTERS = 120;

export interface Listed {
  id: string;
  /** Its turns' keys, oldest first. */
  keys: TurnKey[];
  lastAt: number;
  /** What a search matched. */
  excerpt?: string;
}

function grouped(keys: TurnKey[]): Listed[] {
  const byId = new Map<string, Listed>();
  for (const key of keys.toSorted((a, b) => a[1] - b[1])) {
    const [id, lastAt] = key;
    const listed = byId.get(id) ?? { id, keys: [], lastAt };
    listed.keys.push(key);
    byId.set(id, Object.assign(listed, { lastAt }));
  }
  return [...byId.values()].sort((a, b) => b.lastAt - a.lastAt);
}

/** The latest first. It reads keys alone, so there is no index to fall out of step. */
export async function listConversations(): Promise<Listed[]> {
  return grouped(await loadTurnKeys());
}

function shortened(text: string, most: number): string {
  const characters = Array.from(text.replace(/\s+/g, ' ').trim());
  if (characters.length <= most) return characters.join('');
  // It ends with a whole word, unless that would lose much.
  const space = characters.lastIndexOf(' ', most);
  return `${characters.slice(0, space > most / 2 ? space : most).join('')}…`;
}

/** Only what a writer has answered has passed the gate. Words of crisis are not put on a list. */
const isListable = ({ reply, feelings }: Turn): boolean =>
  reply?.source === 'local' ||
  reply?.source === 'remote' ||
  // A false alarm gets its feelings once it has been handed back.
  (reply?.heldFeelings !== undefined && feelings !== undefined);

/** The person's own title, or else their first words. */
export function titleFor(given: string | undefined, turns: Turn[]): string {
  const openings = turns
    .slice(0, TITLE_TURNS)
    .filter(isListable)
    .map(({ content }) => content);
  const opening = openings.find((content) => content.split(/\s+/).length > 2) ?? openings[0];
  return given?.trim() ? given : shortened(opening ?? 'Untitled', TITLE_CHARACTERS);
}

export async function loadTitle({ id, keys }: Pick<Listed, 'id' | 'keys'>): Promise<string> {
  const [title, turns] = await Promise.all([
    loadEntry(titleKey(id)),
    Promise.all(keys.slice(0, TITLE_TURNS).map(loadEntry)),
  ]);
  return titleFor(
    titleFrom(title)?.[1],
    turns.flatMap((entry) => turnFrom(entry) ?? []),
  );
}

/** Without case, accents or curled apostrophes. */
const folded = (text: string): string =>
  text.normalize('NFKD').replace(/\p{M}/gu, '').replaceAll('\u2019', "'").toLowerCase();

function excerptOf(text: string, word: string): string {
  const start = Math.max(0, folded(text).indexOf(word) - EXCERPT_CHARACTERS / 4);
  const rest = start > 0 ? `…${text.slice(start).replace(/^\S{0,12}\s/, '')}` : text;
  return shortened(rest, EXCERPT_CHARACTERS);
}

/** The conversations with a title, a message or a reply that has every word of the query. */
export async function search(query: string): Promise<Listed[]> {
  const words = folded(query).split(/\s+/).filter(Boolean);
  const keys: TurnKey[] = [];
  const excerpts = new Map<string, string>();
  const consider = (conversation: string, text: string, isShown = true): void => {
    if (excerpts.get(conversation)) return;
    const plain = folded(text);
    if (words.every((word) => plain.includes(word)))
      excerpts.set(conversation, isShown ? excerptOf(text, words[0] ?? '') : '');
  };
  for (const entry of await loadEverything()) {
    const [turn, title] = [turnFrom(entry), titleFrom(entry)];
    if (title) consider(...title);
    if (!turn) continue;
    keys.push(keyOf(turn));
    for (const text of [turn.content, turn.reply?.content ?? ''])
      consider(turn.conversation, text, isListable(turn));
  }
  return grouped(keys.filter(([id]) => excerpts.has(id))).map((listed) => ({
    ...listed,
    excerpt: excerpts.get(listed.id) ?? '',
  }));
}
