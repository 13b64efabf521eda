/**
 * The companion: answers, in written words, a message that the gate has let by and that asks for
 * something or is a step of an exercise. It needs no model and keeps no state: its place is stored
 * with each of its replies.
 */
import type { Activity, Reply, Wishes } from '../common/conversation';
import { whereabouts } from '../safety/country';
import { hasBeenAway } from '../safety/history';
import { phrasesFor } from '../safety/lines';
import type { Understanding } from '../safety/understand';
import { answerTo, type Knowledge } from './answers';
import { Run } from './exercise';
import { standingIn, wishesIn, type Standing } from './history';
import { clausesOf, countWords, means, SHORT_WORDS } from './patterns';
import { heardIn, interruptionIn, pickedIn, spelledOutIn, tappedIn } from './requests';
import { named, REQUESTS, SCRIPT, stepOf } from './script';
import { paragraphs, wording } from './speak';

/** A wish that comes with more words than this comes with a story, which a writer should answer. */
const WISH_WORDS = 16;
/** A message as short as "thanks, good night" is not followed by a question. */
const AFTERTHOUGHT_WORDS = 4;
/** No offer follows another, or an exercise, within this many messages. */
const OFFER_GAP = 6;

type Heard = Pick<Understanding, 'topic' | 'probabilities'>;

export interface Occasion extends Knowledge {
  /** What the reader made of the last message. Absent if it has not loaded. */
  heard?: Heard | undefined;
  /** The same for the message that set off a check which is now being handed back. */
  heardBefore?: Heard | undefined;
}

export class Companion {
  private readonly text: string;
  private readonly standing: Standing;

  constructor(private readonly occasion: Occasion) {
    const { messages } = occasion;
    this.text = messages.at(-1)?.content ?? '';
    this.standing = standingIn(messages);
    // After hours away, only a tap takes an exercise up again.
    if (hasBeenAway(messages) && !this.isTap) this.standing.open = undefined;
  }

  /** The reply to the last message, or nothing if a writer is to answer it. */
  answer(): Reply | undefined {
    const { text, occasion, standing } = this;
    const { held } = standing;
    const reply = held === undefined ? this.take(text, occasion.heard) : this.afterCheck(held);
    return reply && this.withWishes(reply);
  }

  /** The same with no reader. Only a button's words are answered, since the reader must see all others. */
  answerTap(): Reply | undefined {
    const request = tappedIn(this.text);
    // These two read the notes, which the reader must screen, and the journal.
    if (request === 'remember' || request === 'history') return undefined;
    const isKnown = (this.standing.open && this.isTap) || request;
    return isKnown && this.standing.held === undefined ? this.answer() : undefined;
  }

  /** The gate has said what Attune is or can't do. An exercise goes on after that, or a request is met. */
  after(boundary: Reply): Reply {
    const { open, held } = this.standing;
    // A button's words are Attune's own, so whatever topic the reader finds in them is a mistake.
    const tapped = (this.isTap || tappedIn(this.text)) && this.answer();
    if (tapped) return tapped;
    const { topic = '' } = this.occasion.heard ?? {};
    if (held !== undefined || topic === 'foreign' || topic === 'unreadable') {
      return open ? joined(boundary.content, this.run(open).repeat()) : boundary;
    }
    const isAside = open && !SCRIPT.answersDespite.includes(topic) && !this.isTap;
    const reply = isAside ? this.run(open).repeat() : this.answer();
    return reply ? joined(boundary.content, reply) : boundary;
  }

  /** The wishes that hold for the reply to the last message, if any have been made. */
  get wishes(): Wishes | undefined {
    const { messages, heard } = this.occasion;
    // What is written in an exercise, such as "just listen to me", may be meant for someone else.
    if (this.standing.open) return wishesIn(messages);
    const spelled = clausesOf(this.text).flatMap((clause) => spelledOutIn(clause) ?? []);
    const made = [...heardIn(heard?.probabilities ?? {}).toReversed(), ...spelled];
    return made.reduce((held, name) => merged(held, name), wishesIn(messages));
  }

  /** A writer's reply, with the wishes that hold and any exercise that plainly fits. */
  beside(written: Reply): Reply {
    const reply = this.withQuestion(this.withWishes(written));
    const { messages, heard } = this.occasion;
    const isSoon = messages
      .slice(-OFFER_GAP)
      .some(({ offer, activity }) => offer ?? activity?.step);
    if (isSoon || reply.wishes?.mode === 'listen') return reply;
    const fit = (name: string): number => heard?.probabilities?.[`fits-${name}`] ?? 0;
    const [offer] = Object.keys(SCRIPT.exercises)
      .filter((name) => fit(name) >= SCRIPT.certainty.fits)
      .filter((name) => !messages.some((each) => (each.offer ?? each.activity?.name) === name))
      .sort((a, b) => fit(b) - fit(a));
    return offer ? { ...reply, offer, choices: [named(SCRIPT.exercises, offer).start] } : reply;
  }

  private get isTap(): boolean {
    return this.standing.reply?.choices?.includes(this.text) ?? false;
  }

  private take(text: string, heard: Heard | undefined): Reply | undefined {
    const { open, reply } = this.standing;
    const probabilities = heard?.probabilities ?? {};
    const step = stepOf(open);
    if (open && step) {
      const asked = interruptionIn(text, probabilities, open.name, step);
      return asked ? this.meet(asked, text) : this.run(open).answer(text);
    }
    const spelled = spelledOutIn(text, this.occasion.name) ?? (reply && pickedIn(text, reply));
    if (spelled) return this.meet(spelled, text);
    const [asked] = heardIn(probabilities);
    const isStory = asked && named(REQUESTS, asked).wishes && countWords(text) > WISH_WORDS;
    return asked && !isStory ? this.meet(asked, text) : undefined;
  }

  /** A check came between a message and its reply. That message is now taken, if the check was a gentle one. */
  private afterCheck(held: number): Reply | undefined {
    const { text, occasion, standing } = this;
    const { open, isQuiet } = standing;
    const isAsking = spelledOutIn(text) ?? heardIn(occasion.heard?.probabilities ?? {})[0];
    if (open ? (tappedIn(text) ?? means(text, 'leave')) : isAsking)
      return this.take(text, occasion.heard);
    const before = occasion.messages[held]?.content ?? '';
    const reply =
      open && !isQuiet ? this.run(open).repeat() : this.take(before, occasion.heardBefore);
    if (!reply?.activity) return undefined;
    const activity: Activity = { ...reply.activity, took: 'answer' };
    return joined(open && wording('resumed'), { ...reply, activity });
  }

  private meet(request: string, text: string): Reply {
    const isTold = !spelledOutIn(text) && countWords(text) > SHORT_WORDS;
    if (request in SCRIPT.exercises)
      return this.run({ name: request }).begin(isTold ? 'own-words' : 'request');
    const wishes = merged(this.wishes, request);
    return {
      ...answerTo(request, text, this.occasion),
      source: 'script',
      activity: { name: request, took: request === 'keep' ? 'own-words' : 'request' },
      ...(wishes && { wishes }),
    };
  }

  private run(activity: Activity): Run {
    const { messages, setting } = this.occasion;
    return new Run(activity, phrasesFor(whereabouts(messages, setting).country));
  }

  /** The listener takes no instructions, so help with thinking comes as a written question. */
  private withQuestion(reply: Reply): Reply {
    const { content, source, wishes } = reply;
    const isWanted = wishes?.mode === 'think' && !wishes.noQuestions && source === 'local';
    if (!isWanted || content.includes('?') || countWords(this.text) <= AFTERTHOUGHT_WORDS)
      return reply;
    const question = SCRIPT.thinking.find(
      (each) => !this.occasion.messages.some((message) => message.content.endsWith(each)),
    );
    return question ? { ...reply, content: `${content} ${question}` } : reply;
  }

  /** Every reply carries them, so that they outlast the window of turns that the engine is given. */
  private withWishes(reply: Reply): Reply {
    const wishes = reply.wishes ?? this.wishes;
    return wishes ? { ...reply, wishes } : reply;
  }
}

function merged(held: Wishes | undefined, request: string): Wishes | undefined {
  const { wishes } = named(REQUESTS, request);
  return wishes ? { ...held, ...wishes } : held;
}

const joined = (first: string | undefined, reply: Reply): Reply => ({
  ...reply,
  content: paragraphs(first, reply.content),
});
