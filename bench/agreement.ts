/** Whether a peer computes what Attune does. */
import { at, sum } from '../common/arrays';
import { FEELINGS, type Feelings } from '../common/labels';
import type { Written } from '../models/listener/encoder-decoder/listener';

export interface Outputs {
  feelings: Feelings;
  written: Written[];
}

export interface Gaps {
  /** The largest, in a feeling's probability. */
  feelings: number;
  /** The mean, in a token's log-probability. */
  scores: number;
}

/** onnxruntime rounds a whole batch of activations to 8 bits on one scale, and so needs more room. */
const MOST_GAPS = {
  onnxruntime: { feelings: 0.1, scores: 0.4 },
  tfjs: { feelings: 0.005, scores: 0.01 },
} satisfies Record<string, Gaps>;

/**
 * One token drawn differently would part two replies for good. So the peer's own candidates are
 * compared, by the scores that it and Attune give them.
 */
export function gapsBetween(peer: Outputs, feelings: Feelings, scores: number[][]): Gaps {
  const gaps = peer.written.flatMap((reply, lane) =>
    reply.scores.map((score, step) => Math.abs(score - at(at(scores, lane), step))),
  );
  return {
    feelings: Math.max(
      ...FEELINGS.map((label) => Math.abs(peer.feelings[label] - feelings[label])),
    ),
    scores: sum(gaps) / gaps.length,
  };
}

export function checkGaps(peer: keyof typeof MOST_GAPS, gaps: Gaps): Gaps {
  const most = MOST_GAPS[peer];
  if (gaps.feelings <= most.feelings && gaps.scores <= most.scores) return gaps;
  const [found, allowed] = [JSON.stringify(gaps), JSON.stringify(most)];
  throw new Error(`${peer} disagrees with Attune: its gaps are ${found}, and may be ${allowed}.`);
}
