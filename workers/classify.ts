/** What is read in one text on its own. */
import { InputError } from '../models/errors';
import { likeliestGroup } from '../models/labels';
import type { Classified } from '../types';
import { lengthProblem } from './protocol';
import type { Runtime } from './runtime';
import type { Sign } from './safety/rules';
import { signOf } from './safety/signs';

export async function classifyText(
  runtime: Runtime,
  text: string,
): Promise<[Classified, Sign['topic']]> {
  const problem = lengthProblem(text);
  if (problem) throw new InputError(problem);
  const reading = await runtime.run(async (models) => (await models.reader()).read(text));
  const [{ feelings, emotions }, { risk, topic }] = [reading, signOf(text, reading)];
  return [{ feelings, group: likeliestGroup(feelings), emotions, risk }, topic];
}
