/** `attune try`: says which card each of an owner's own phrasings would get. */
import type { Engine } from '../api/attune';
import { InputError } from '../common/errors';
import { FITS } from '../hosting/pointing';
import { servicesOf } from '../safety/site';
import { Dialogue } from '../workers/dialogue/dialogue';
import { answerEachLine, type BatchOptions } from './batch';
import { Rehearsal } from './rehearsal';

async function verdictOn(dialogue: Dialogue, text: string): Promise<string> {
  const { resource, place, source } = await new Rehearsal(dialogue).say(text);
  const [nearest] = await dialogue.directory.rank(text);
  const miss =
    nearest &&
    `nearest: ${nearest.service.name}, ${Math.floor(10 * nearest.score) / 10}; a card takes ${FITS}`;
  const note =
    source === 'safety'
      ? `the crisis protocol answers, on its path "${place?.path ?? ''}"`
      : !resource && miss;
  return `${text}\n  → ${resource ?? 'no card'}${note ? ` (${note})` : ''}`;
}

export async function tryPhrasings(
  engine: Engine,
  messages: string[],
  options: BatchOptions,
): Promise<void> {
  const dialogue = new Dialogue(engine.runtime, engine);
  if (servicesOf(dialogue.directory.site).length === 0)
    throw new InputError('The config has no resources or lines to try.');
  await dialogue.directory.warmUp();
  if (messages.length === 0) return answerEachLine((line) => verdictOn(dialogue, line), options);
  for (const message of messages) console.log(await verdictOn(dialogue, message));
}
