/** Searches every stored conversation. It reads them all, so there is no index to keep or to leak. */
import { grouped, listConversations, type Listed } from '../storage/library';
import { isListable } from '../storage/listable';
import { keyOf, titleFrom, turnFrom, type TurnKey } from '../storage/records';
import { loadEverything } from '../storage/transcripts';
import { rank, termsOf, type Hit, type Passage } from './ranking';

export type Found = Listed & Partial<Hit>;

export interface Results {
  query: string;
  terms: RegExp[];
  found: Found[];
}

export const bestFirst = (a: Found, b: Found): number =>
  (b.score ?? 0) - (a.score ?? 0) || b.lastAt - a.lastAt;

/** With no query, it gives them all, the latest first. */
export async function search(query: string): Promise<Results> {
  const terms = termsOf(query);
  if (!query) return { query, terms, found: await listConversations() };

  const keys: TurnKey[] = [];
  const conversations = new Map<string, Passage[]>();
  const add = (id: string, passage: Passage): void => {
    if (!conversations.get(id)?.push(passage)) conversations.set(id, [passage]);
  };
  for (const entry of await loadEverything()) {
    const [turn, title] = [turnFrom(entry), titleFrom(entry)];
    if (title) add(title[0], { kind: 'title', text: title[1], isListable: true });
    if (!turn) continue;
    keys.push(keyOf(turn));
    const { conversation, sentAt, content, reply } = turn;
    add(conversation, { kind: 'message', text: content, sentAt, isListable: isListable(turn) });
    if (!reply) continue;
    // A false alarm's message is listable again, but the protocol's answer to it is not.
    const isReplyListable = isListable(turn) && reply.source !== 'safety';
    add(conversation, { kind: 'reply', text: reply.content, sentAt, isListable: isReplyListable });
  }
  const hits = rank(conversations, terms);
  const listed = grouped(keys.filter(([id]) => hits.has(id)));
  return {
    query,
    terms,
    found: listed.map((each) => ({ ...each, ...hits.get(each.id) })).sort(bestFirst),
  };
}
