/** `attune classify`: the feelings, emotions and risk in each line of standard input. */
import * as z from 'zod/mini';
import { ranked, type Feelings } from '../models/labels';
import { classifyText } from '../workers/classify';
import type { Runtime } from '../workers/runtime';
import { answerEachLine } from './batch';
import { parseJson } from './lines';

const input = z.object({ text: z.string('must be a string') }, 'must be like {"text": "…"}');

/** Such as "sad 62%, devastated 21%, lonely 4%". */
export function topThree(feelings: Feelings): string {
  const top = ranked(feelings).slice(0, 3);
  return top.map((feeling) => `${feeling} ${Math.round(100 * feelings[feeling])}%`).join(', ');
}

export function classify(runtime: Runtime, { json }: { json: boolean }): Promise<void> {
  if (process.stdin.isTTY) console.error('Type one text a line, and Ctrl+D to end.');
  return answerEachLine(
    async (line) => {
      const text = json ? parseJson(line, input).text : line;
      const [reading] = await classifyText(runtime, text);
      const { feelings, risk, label } = reading;
      if (json) return JSON.stringify(reading);
      return [
        topThree(feelings),
        ...(label === undefined ? [] : [`label: ${[label ?? []].flat().join(', ') || '(none)'}`]),
        ...(risk === 'none' ? [] : [`risk: ${risk}`]),
      ].join('; ');
    },
    { json },
  );
}
