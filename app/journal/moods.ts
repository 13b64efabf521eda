/** The journal's figures, all of which come from the transcripts. */
import { groupOf, mainFeelings, type Feeling, type Group } from '../../common/labels';
import { listConversations, type Listed } from '../storage/library';
import type { Turn } from '../storage/records';
import { loadSpan } from '../storage/transcripts';

/** The one or two feelings in a message. The person's own word counts over the guess. */
export function feelingsOf({ corrected, feelings }: Turn): Feeling[] {
  return corrected ?? (feelings ? mainFeelings(feelings) : []);
}

export interface Share {
  group: Group;
  share: number;
  /** The conversation with the most of it. */
  conversation: string;
}

function mostIn<Key>(weights: Map<Key, number>): [Key, number][] {
  return [...weights].sort(([, a], [, b]) => b - a);
}

/** The groups in some turns, largest first. Neutral is one only if there is nothing else. */
export function mixOf(turns: Turn[]): Share[] {
  const byGroup = new Map<Group, Map<string, number>>();
  for (const turn of turns) {
    for (const group of feelingsOf(turn).map(groupOf)) {
      const weights = byGroup.get(group) ?? new Map<string, number>();
      const weight = (weights.get(turn.conversation) ?? 0) + 1 / feelingsOf(turn).length;
      byGroup.set(group, weights.set(turn.conversation, weight));
    }
  }
  if (byGroup.size > 1) byGroup.delete('neutral');
  const weighed = [...byGroup].map(([group, weights]) => ({
    group,
    share: [...weights.values()].reduce((a, b) => a + b),
    conversation: mostIn(weights)[0]?.[0] ?? '',
  }));
  const total = weighed.reduce((sum, { share }) => sum + share, 0);
  return weighed
    .map((each) => ({ ...each, share: each.share / total }))
    .sort((a, b) => b.share - a.share);
}

/** Messages in a row with the same feelings. */
export interface Stretch {
  feelings: [Feeling, ...Feeling[]];
  messages: number;
  /** From -1 for a painful feeling to 1 for a pleasant one. */
  height: number;
}

const PAINFUL: Group[] = ['afraid', 'disgusted', 'annoyed', 'disappointed'];
const BITTERSWEET: Feeling[] = ['neutral', 'surprised', 'nostalgic', 'sentimental'];

function heightOf(feeling: Feeling): number {
  if (BITTERSWEET.includes(feeling)) return 0;
  return PAINFUL.includes(groupOf(feeling)) ? -1 : 1;
}

export function arcOf(turns: Turn[]): Stretch[] {
  const arc: Stretch[] = [];
  for (const [first, ...others] of turns.map(feelingsOf)) {
    if (!first) continue;
    const [feelings, last]: [Stretch['feelings'], Stretch | undefined] = [
      [first, ...others],
      arc.at(-1),
    ];
    const height = feelings.reduce((sum, each) => sum + heightOf(each), 0) / feelings.length;
    if (last?.feelings.join() === feelings.join()) last.messages++;
    else arc.push({ feelings, messages: 1, height });
  }
  return arc;
}

export interface Chapter extends Listed {
  /** Its turns within the period. */
  turns: Turn[];
}

export interface Period {
  /** The conversations with a message in it, the latest first. */
  chapters: Chapter[];
  /** When the first message of all was sent, and the last. */
  firstAt: number;
  lastAt: number;
}

export async function loadPeriod(from: number, until: number): Promise<Period> {
  const all = await listConversations();
  const within = all.filter(({ keys }) => keys.some(([, at]) => at >= from && at < until));
  const chapters = await Promise.all(
    within.map(async (listed) => ({
      ...listed,
      turns: await loadSpan({ conversation: listed.id, from, until }),
    })),
  );
  const firstAt = all.reduce((first, { keys }) => Math.min(first, keys[0]?.[1] ?? first), Infinity);
  return { chapters, firstAt, lastAt: all[0]?.lastAt ?? 0 };
}
