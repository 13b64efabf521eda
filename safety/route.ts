/** Chooses what answers a message, from what was understood of it and the protocol's data. */
import type { Place } from '../common/conversation';
import { ANSWERS, named, type Protocol } from './protocol';
import type { Understanding } from './understand';

/** A step of the protocol, or a paragraph that leaves it where it is. With neither, a writer answers. */
export interface Route {
  step?: string | undefined;
  boundary?: string | undefined;
  /** Set while the protocol may be a false alarm. */
  handBack?: Place['handBack'];
}

export const pathOf = ({ steps }: Protocol, step: string): string => named(steps, step).path ?? '';

export function onAgenda({ paths }: Protocol, { path, done }: Place): string {
  const { agenda, stay } = named(paths, path);
  return agenda.find((step) => !done.includes(step)) ?? stay;
}

/** The step that is taken in a named one's place, given those already taken. */
export function inPlaceOf(protocol: Protocol, step: string, done: string[]): string {
  const { after = {} } = named(protocol.steps, step);
  const [, instead] = Object.entries(after).find(([taken]) => done.includes(taken)) ?? [];
  return instead ? inPlaceOf(protocol, instead, done) : step;
}

/** The first step for a sign, if it has one. */
function entryFor(protocol: Protocol, { level, topic, cues, by, isSure }: Understanding): Route {
  const { meanings, entries } = protocol;
  const telling = level === 'faint' ? [] : cues;
  const opener = telling.find((cue) => meanings[cue]?.opens?.includes(topic));
  if (opener) return { step: named(protocol.cues, opener) };
  const isWorse = telling.some((cue) => meanings[cue]?.worsens?.includes(topic));
  const step = entries[isWorse ? 'crisis' : level][topic];
  if (!step || isWorse || level === 'crisis' || by === 'rule') return { step };
  return { step, handBack: isSure && level === 'concern' ? 'when-asked' : 'when-calm' };
}

function boundaryFor({ boundaries, meanings }: Protocol, { topic, cues }: Understanding): Route {
  const asked = cues.find((cue) => meanings[cue]?.asks && cue in boundaries);
  // "Can I talk to a real person?" is also about what Attune is, and is better answered with a line.
  return { boundary: boundaries[asked ?? topic] };
}

/** Outside the protocol. */
export function routeOutside(protocol: Protocol, heard: Understanding): Route {
  const entry = entryFor(protocol, heard);
  return entry.step ? entry : boundaryFor(protocol, heard);
}

/** One message inside the protocol. Each method gives nothing unless it has the answer. */
class Inside {
  constructor(
    private readonly protocol: Protocol,
    private readonly heard: Understanding,
    private readonly place: Place,
  ) {}

  route(isBack: boolean): Route {
    const { protocol, heard, place } = this;
    const urgent = this.emergency() ?? this.talkedOn() ?? this.turnForTheWorse();
    if (urgent) return urgent;
    if (isBack && !this.isFlagged) return { step: this.onReturn() };
    if (named(protocol.steps, place.step).discreet) return { step: this.afterCheckIn() };

    const step = this.directAnswer() ?? this.reaction();
    if (step) return this.withDoubt(step);
    const { boundary } = boundaryFor(protocol, heard);
    if (boundary && !this.isFlagged) return { boundary };
    return this.withDoubt(this.answered(['other']) ?? this.restated() ?? this.next());
  }

  private get isFlagged(): boolean {
    return this.heard.level === 'concern' || this.heard.level === 'crisis';
  }

  private is(kind: keyof Protocol['kinds'], name = this.place.path): boolean {
    return this.protocol.kinds[kind].includes(name);
  }

  /** The step for the first of the message's cues that is of a kind, and has one here. */
  private cued(isOfKind: (cue: string) => boolean | undefined): string | undefined {
    const { protocol, heard, place } = this;
    const { answers } = named(protocol.steps, place.step);
    const steps = { ...protocol.cues, ...named(protocol.paths, place.path).cues, ...answers };
    const cues = heard.cues.filter((cue) => cue in protocol.meanings && isOfKind(cue));
    return cues.flatMap((cue) => steps[cue] ?? [])[0];
  }

  private get answers(): string[] {
    return this.heard.cues.filter((cue) => ANSWERS.includes(cue));
  }

  private answered(answers = this.answers, step = this.place.step): string | undefined {
    const steps = named(this.protocol.steps, step).answers ?? {};
    return answers.flatMap((answer) => steps[answer] ?? [])[0];
  }

  /** An overdose or a sudden illness comes before everything, until it has been answered once. */
  private emergency(): Route | undefined {
    const { protocol, heard, place } = this;
    if (heard.level !== 'crisis' || heard.topic === 'danger') return undefined;
    if (!this.is('emergency', heard.topic)) return undefined;
    const step = named(protocol.entries.crisis, heard.topic);
    const isKnown = place.done.includes(step) && place.path === pathOf(protocol, step);
    const isNews = (cue: string): boolean => !protocol.meanings[cue]?.reassures || cue === 'helped';
    return { step: (isKnown && heard.by !== 'rule' && this.cued(isNews)) || step };
  }

  /** What may be a false alarm ends as soon as the person talks on calmly, and takes up none of it. */
  private talkedOn(): Route | undefined {
    const { protocol, heard, place } = this;
    const isUnread = heard.topic === 'foreign' || heard.topic === 'unreadable';
    if (place.handBack !== 'when-calm' || heard.level !== 'none' || isUnread) return undefined;
    if (heard.by === 'tap' && heard.cues.includes('move-on')) return undefined;
    const ownCues = named(protocol.paths, place.path).cues ?? {};
    const step =
      this.answered() ??
      this.cued((cue) => cue !== 'move-on' && (cue in ownCues || protocol.meanings[cue]?.asks));
    const isOnANamedPath = !this.is('checking') && !this.is('asking');
    if (step ?? (isOnANamedPath && this.answers.length > 0)) return undefined;
    const outside = routeOutside(protocol, heard);
    return outside.step ? undefined : outside;
  }

  /** Whatever was asked, an urgent cue or a new and graver sign is answered first. */
  private turnForTheWorse(): Route | undefined {
    const { protocol, heard, place } = this;
    const { meanings, steps } = protocol;
    const isPlain =
      heard.by === 'rule' || (heard.level === 'crisis' && this.is('emergency', heard.topic));
    const isExplained = !isPlain && this.cued((cue) => meanings[cue]?.explains) !== undefined;
    const isNew = heard.level !== 'faint' && !isExplained;
    const entry = isNew ? entryFor(protocol, heard) : {};
    const path = entry.step && pathOf(protocol, entry.step);
    if (path && this.is('emergency', path) && path !== place.path && !this.is('emergency'))
      return entry;

    const isOnOwnLife = this.is('ownLife');
    const isYes = named(steps, place.step).direct && heard.cues.includes('yes');
    const outranksASymptom = isYes === true || (!isOnOwnLife && this.is('ownLife', path ?? ''));
    const step = this.cued(
      (cue) => meanings[cue]?.urgent && !(cue === 'unwell' && outranksASymptom),
    );
    if (step) return { step };
    if (!path) return undefined;

    if (isOnOwnLife || this.is('emergency')) {
      // Only a crisis of another kind, and no less urgent, takes the person off these paths.
      const isOfAnotherKind = path !== place.path && !(isOnOwnLife && this.is('ownLife', path));
      const isAsUrgent = this.is('emergency', path) || !this.is('emergency');
      return heard.level === 'crisis' && isOfAnotherKind && isAsUrgent ? entry : undefined;
    }
    if (named(steps, place.step).direct && this.is('ownLife', heard.topic)) return undefined;
    if (heard.level === 'crisis') return entry;
    if (path === place.path && !this.is('checking')) return undefined;
    // A false alarm is not handed back into a named path that the person has already taken up.
    return this.is('checking') || this.is('asking') ? entry : { step: entry.step };
  }

  /** Whoever comes back and says how they are is not asked again. */
  private onReturn(): string {
    const { return: checkIn } = this.protocol;
    return this.answered(this.answers, checkIn) ?? checkIn;
  }

  private afterCheckIn(): string | undefined {
    const { protocol, heard } = this;
    if (this.isFlagged)
      return this.is('ownLife', heard.topic)
        ? this.answered(['flagged'])
        : entryFor(protocol, heard).step;
    const step = this.answered() ?? this.cued((cue) => protocol.meanings[cue]?.asks);
    const isMovingOn = heard.cues.includes('move-on');
    return step ?? (isMovingOn ? protocol.cues['move-on'] : this.answered(['other']));
  }

  /** The answer to "are you thinking of suicide?". A denial is a no, unless the message belies it. */
  private directAnswer(): string | undefined {
    const { protocol, heard, place } = this;
    if (!named(protocol.steps, place.step).direct) return undefined;
    const has = (cue: string): boolean => heard.cues.includes(cue);
    const isSign = this.isFlagged && this.is('ownLife', heard.topic);
    const given = ['yes', 'unsure'].find(has);
    const shown = isSign && !has('mistake') && (heard.level === 'crisis' ? 'yes' : 'unsure');
    const answer = given ?? (shown || (has('no') || has('mistake') ? 'no' : undefined));
    // Where the question is an aside, as after self-harm, a no goes on with the path.
    const isAnswerOnly = answer !== 'no' || (has('no') && !has('meant'));
    return answer && (this.answered([answer]) ?? (isAnswerOnly ? this.next() : undefined));
  }

  /** The step for a cue or an answer. An answer that shows more danger outranks a lesser cue. */
  private reaction(): string | undefined {
    const { protocol, heard } = this;
    const { meanings } = protocol;
    const answer = this.answered([...this.answers, ...(heard.level === 'faint' ? ['faint'] : [])]);
    const isGraver =
      answer !== undefined && (this.is('checking') || pathOf(protocol, answer) !== '');
    const isWayOut = (cue: string): boolean =>
      cue === 'move-on' || (cue === 'goodbye' && !this.is('ownLife'));
    return (
      this.cued((cue) => meanings[cue]?.explains) ??
      (isGraver ? answer : undefined) ??
      this.cued((cue) => !(this.isFlagged && isWayOut(cue))) ??
      answer
    );
  }

  /** A sure sign of suicide that is said anew is not passed over for the agenda. */
  private restated(): string | undefined {
    const { protocol, heard, place } = this;
    if (!this.isFlagged || !heard.isSure || !this.is('ownLife', heard.topic)) return undefined;
    // The reader can carry the risk of the turns before over to a mere answer.
    if (heard.by !== 'rule' && this.answers.length > 0) return undefined;
    return named(protocol.paths, place.path).cues?.[
      heard.level === 'crisis' ? 'intent' : 'restated'
    ];
  }

  /** The agenda's next step, or nothing once a writer may take over. */
  private next(): string | undefined {
    const { protocol, heard, place } = this;
    const { stay, calmTurns = Infinity } = named(protocol.paths, place.path);
    const next = onAgenda(protocol, place);
    // Whoever has spoken of ending their life leaves only by asking to, whatever the path is now.
    const isCalm = heard.level === 'none' && !place.done.includes('line');
    return next === stay && isCalm && place.calm >= calmTurns ? undefined : next;
  }

  /** Where the person dismisses what may be a false alarm, a writer answers the first message. */
  private withDoubt(step: string | undefined): Route {
    const { protocol, heard, place } = this;
    if (!step || !place.handBack || this.isFlagged) return { step };
    const { leaves, path = place.path } = named(
      protocol.steps,
      inPlaceOf(protocol, step, place.done),
    );
    const isDismissed =
      heard.cues.some((cue) => cue === 'mistake' || cue === 'meant') ||
      (place.handBack === 'when-calm' && !heard.cues.includes('move-on'));
    if (leaves) return isDismissed && heard.level === 'none' ? {} : { step };
    const isStillAsking = this.is('checking', path) || this.is('asking', path);
    return { step, handBack: isStillAsking ? place.handBack : undefined };
  }
}

/** `isBack` is for the first message after hours away. */
export function routeInside(
  protocol: Protocol,
  heard: Understanding,
  place: Place,
  isBack: boolean,
): Route {
  return new Inside(protocol, heard, place).route(isBack);
}
