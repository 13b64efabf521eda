/** `attune classify`: the feelings, emotions and risk in each line of standard input. */
import * as z from 'zod/mini';
import type { Engine } from '../api/attune';
import { classifyText } from '../workers/dialogue/classify';
import { answerEachLine, type BatchOptions } from './batch';
import { parseJson } from './lines';

const input = z.object({ text: z.string('must be a string') }, 'must be like {"text": "…"}');

/** Such as "sad 62%, devastated 21%, lonely 4%". */
export function topThree(shares: Record<string, number>): string {
  const top = Object.entries(shares)
    .sort(([, a], [, b]) => b - a)
    .slice(0, 3);
  return top.map(([name, share]) => `${name} ${Math.round(100 * share)}%`).join(', ');
}

export function classify({ runtime, paper }: Engine, options: BatchOptions): Promise<void> {
  const { json } = options;
  if (process.stdin.isTTY) console.error('Type one text a line, and Ctrl+D to end.');
  return answerEachLine(async (line) => {
    const text = json ? parseJson(line, input).text : line;
    const [reading] = await classifyText(runtime, text, paper);
    const { feelings, groups, risk, label } = reading;
    if (json) return JSON.stringify(reading);
    return [
      groups ? `group: ${topThree(groups)}` : topThree(feelings),
      ...(label === undefined ? [] : [`label: ${[label ?? []].flat().join(', ') || '(none)'}`]),
      ...(risk === 'none' ? [] : [`risk: ${risk}`]),
    ].join('; ');
  }, options);
}
