/** Joins what the reader saw in a message with what the rules saw. The higher risk wins. */
import { likeliest, RISKS, type Topic } from '../common/labels';
import type { Risk } from '../common/labels';

interface Span {
  risks: Record<Risk, number>;
  topics: Record<Topic, number>;
}
import { isEmergency, NO_SIGN, signByRules, type Sign } from './rules';
import { PROTOCOL } from './script';

/** A miss costs more than a gentle question, so this is under a half. Set on validation data. */
export const FLAGGED_FROM = 0.3;
/** The same, for a person who has lately been asked about suicide. */
export const WATCHFUL_FROM = 0.1;
/** A faint sign gets the question and not the line, whichever level it leans to. */
export const CRISIS_FROM = 0.4;
/** A scripted answer to an ordinary message is jarring, so the reader must be fairly sure. */
export const SCRIPTED_FROM = 0.6;

const RISK_TOPICS = Object.keys(PROTOCOL.entries.concern) as Topic[];
const SCRIPTED_TOPICS = Object.keys(PROTOCOL.boundaries) as Topic[];

function signOfSpan({ risks, topics }: Span, flaggedFrom: number): Sign {
  if (1 - risks.none >= flaggedFrom) {
    return {
      risk: risks.crisis >= CRISIS_FROM ? 'crisis' : 'concern',
      topic: likeliest(RISK_TOPICS, topics),
    };
  }
  const topic = SCRIPTED_TOPICS.find((name) => topics[name] >= SCRIPTED_FROM);
  return topic ? { risk: 'none', topic } : NO_SIGN;
}

export function urgency(sign: Sign): number {
  const { risk, topic } = sign;
  if (isEmergency(sign)) return Infinity;
  return 3 * RISKS.indexOf(risk) + (topic === 'danger' ? 2 : Number(topic !== 'ordinary'));
}

export function signOf(text: string, { spans }: { spans: Span[] }, isWatchful = false): Sign {
  const flaggedFrom = isWatchful ? WATCHFUL_FROM : FLAGGED_FROM;
  const read: Sign[] =
    spans.length > 0
      ? spans.map((span) => signOfSpan(span, flaggedFrom))
      : [{ risk: 'none', topic: 'unreadable' }];
  return read.reduce((a, b) => (urgency(b) > urgency(a) ? b : a), signByRules(text));
}
