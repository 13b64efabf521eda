/** All the conversations: their dates and their titles. */
import { occasionName } from '../ui/when';
import { isListable } from './listable';
import { titleFrom, titleKey, turnFrom, type Turn, type TurnKey } from './records';
import { loadEntry, loadTurnKeys } from './transcripts';

const TITLE_CHARACTERS = 60;
/** A greeting makes a poor title, so it is looked for in this many messages. */
export const TITLE_TURNS = 3;

export interface Listed {
  id: string;
  /** Its turns' keys, oldest first. */
  keys: TurnKey[];
  lastAt: number;
}

export function grouped(keys: TurnKey[]): Listed[] {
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

export function shortened(text: string, most: number): string {
  const characters = Array.from(text.replace(/\s+/g, ' ').trim());
  if (characters.length <= most) return characters.join('');
  // It ends with a whole word, unless that would lose much.
  const space = characters.lastIndexOf(' ', most);
  return `${characters.slice(0, space > most / 2 ? space : most).join('')}…`;
}

/** The person's own title, or else their first words, or else when it began. */
export function titleFor(given: string | undefined, turns: Turn[]): string {
  const openings = turns
    .slice(0, TITLE_TURNS)
    .filter(isListable)
    .map(({ content }) => content);
  const opening = openings.find((content) => content.split(/\s+/).length > 2) ?? openings[0];
  if (given?.trim()) return given;
  if (opening) return shortened(opening, TITLE_CHARACTERS);
  return turns[0] ? occasionName(turns[0].sentAt) : 'Conversation';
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
