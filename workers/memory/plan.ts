/** Cuts the tail of a transcript into segments, and names each one's states for the cache. */
import { range } from '../../common/arrays';
import type { Feelings } from '../../common/labels';
import { sha256 } from '../../common/sha256';
import type { Listener } from '../../models/listener/listener';
import { cutIntoSegments, rememberedFrom, type Segment } from '../../models/listener/segments';

/** A message as the listener takes it. The feelings are null in its own voice. */
export interface Said {
  content: string;
  feelings: Feelings | null;
}

interface PlannedSegment extends Segment {
  /** The hash of its message's text and feelings, and which piece of that message it is. */
  digest: string;
}

/** How many memories' length of earlier segments go into a segment's cache key. */
const keyReach = (listener: Listener): number => Math.max(1, listener.rebuildReach);

export class Plan {
  private readonly keys: Promise<string>[] = [];

  /** `basis` stands for the weights and the pinned segment. */
  constructor(
    private readonly listener: Listener,
    private readonly basis: string,
    readonly segments: PlannedSegment[],
  ) {}

  /** The first segment in memory once `count` have been read, or as many memories before that. */
  memoryAt(count: number, memories = 1): number {
    const { segments, listener } = this;
    return range(memories).reduce((end) => rememberedFrom(segments, end, listener.config), count);
  }

  /**
   * A key hashes the basis, the segment and those that it was read over, and no more. So the start of
   * a long conversation may be left out without making the memory stale.
   */
  keyOf(index: number): Promise<string> {
    const sources = (): PlannedSegment[] =>
      this.segments.slice(this.memoryAt(index, keyReach(this.listener)), index + 1);
    return (this.keys[index] ??= sha256([this.basis, ...sources().map((s) => s.digest)].join()));
  }
}

export class Planner {
  /** The last plan's segments by message, so that a turn tokenises and hashes only what is new. */
  private known = new Map<string, PlannedSegment[]>();

  /** Goes back only as far as can bear on the keys of the memory that the last message is read over. */
  async plan(listener: Listener, basis: string, transcript: Said[]): Promise<Plan> {
    const before = this.known;
    this.known = new Map();
    const lastHeard = transcript.findLastIndex(({ feelings }) => feelings !== null);
    const needed = (1 + keyReach(listener)) * listener.config.memoryTokens;
    const segments: PlannedSegment[] = [];
    for (let message = transcript.length - 1, tokens = 0; tokens <= needed; message--) {
      const said = transcript[message];
      if (!said) break;
      const text = JSON.stringify([listener.hash, said.content, said.feelings]);
      const pieces = before.get(text) ?? (await piecesOf(listener, said, text));
      this.known.set(text, pieces);
      segments.unshift(...pieces.map((piece) => ({ ...piece, message })));
      if (message < lastHeard) for (const piece of pieces) tokens += piece.tokens.length;
    }
    return new Plan(listener, basis, segments);
  }
}

async function piecesOf(listener: Listener, said: Said, text: string): Promise<PlannedSegment[]> {
  const [hash, { content, feelings }] = [await sha256(text), said];
  const tokens = listener.frame(listener.tokenizer.encode(content), feelings === null);
  const pieces = cutIntoSegments({ tokens, feelings, message: 0 }, listener.config);
  return pieces.map((piece, index) => ({ ...piece, digest: `${hash}.${index}` }));
}
