/** `attune classify`: the feelings, emotions and risk in each line of standard input. */
import * as z from 'zod/mini';
import { InputError } from '../models/errors';
import { likeliestGroup, ranked, type Feelings } from '../models/labels';
import { lengthProblem } from '../workers/protocol';
import type { Runtime } from '../workers/runtime';
import { signOf } from '../workers/safety/signs';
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
      const problem = lengthProblem(text);
      if (problem) throw new InputError(problem);
      const reading = await runtime.run(async (models) => (await models.reader()).read(text));
      const { feelings, emotions } = reading;
      const { risk } = signOf(text, reading);
      if (!json) return topThree(feelings) + (risk === 'none' ? '' : `; risk: ${risk}`);
      return JSON.stringify({ feelings, group: likeliestGroup(feelings), emotions, risk });
    },
    { json },
  );
}
