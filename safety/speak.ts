/** Takes one step of the protocol: its words, the answers to tap, and the place that it leads to. */
import type { Place, Reply } from '../common/conversation';
import { named, type Protocol } from './protocol';
import { inPlaceOf } from './route';
import { paragraph, type Voice } from './wording';

/** The last is always a way out: at first "that's not what I meant", and later a change of subject. */
export function choicesFor(protocol: Protocol, place: Place, content: string): string[] {
  const { kinds, paths, taps } = protocol;
  const step = named(protocol.steps, place.step);
  const { answers = {}, direct } = step;
  const isYesOrNo = (direct ?? ('yes' in answers || 'no' in answers)) && content.includes('?');
  const usual = isYesOrNo ? ['yes', 'no', 'unsure'] : named(paths, place.path).taps;
  const isFirst = place.done.every((name) => name === place.step || step.counts?.includes(name));
  const isDoubted = place.handBack !== undefined || isFirst || kinds.emergency.includes(place.path);
  const wayOut = isDoubted && !step.discreet ? 'mistake' : 'move-on';
  return [...new Set([...(step.taps ?? usual ?? []), wayOut])].map((cue) => named(taps, cue));
}

/** A paragraph that has been said in all its wordings is left out, unless the step `repeats`. */
export function speak(
  protocol: Protocol,
  wanted: string,
  from: Place,
  voice: Voice,
  isCalm = false,
  mayStay = true,
): Reply {
  const name = inPlaceOf(protocol, wanted, from.done);
  const step = named(protocol.steps, name);
  const { say, counts = [], leaves, repeats, discreet, path = from.path } = step;
  const { stay } = named(protocol.paths, path);

  const paragraphs = say.map((recipe) => paragraph(recipe, voice));
  const fresh = paragraphs.filter(({ isNew }) => isNew || repeats);
  if (fresh.length === 0) {
    if (mayStay && name !== stay && !leaves)
      return speak(protocol, stay, { ...from, path }, voice, false, false);
    const spare = protocol.spare.map((recipe) => paragraph(recipe, voice));
    fresh.push(...spare.filter(({ isNew }) => isNew).slice(0, 1));
  }
  const content = (fresh.length > 0 ? fresh : paragraphs).map(({ text }) => text).join('\n\n');
  if (leaves) return { content, source: 'safety' };

  const place: Place = {
    path,
    step: name,
    done: [...new Set([...from.done, name, ...counts])],
    calm: name === stay && isCalm ? from.calm + 1 : 0,
    ...(from.handBack && { handBack: from.handBack }),
    ...((discreet ?? protocol.kinds.checking.includes(path)) && { isQuiet: true }),
  };
  return { content, source: 'safety', place, choices: choicesFor(protocol, place, content) };
}
