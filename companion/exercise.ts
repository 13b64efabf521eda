/** Takes an exercise from one step to the next. All that it knows is in the stored `Activity`. */
import type { Activity, Reply } from '../common/conversation';
import { clausesOf, countWords, means, SHORT_WORDS } from './patterns';
import { named, SCRIPT, startWords, type Exercise, type Step } from './script';
import { filled, paragraphs, quoted, shortened, wording, type Values } from './speak';

type Lists = NonNullable<Activity['lists']>;
type Took = Activity['took'];

/** Fewer words than this show no feeling that is worth recording. */
const FEELING_WORDS = 3;
/** A way out may come with its reason, in up to this many words. */
const WAY_OUT_WORDS = 18;
const ITEM_WORDS = 5;
/** Two lists of this many quotations fit in one reply. */
const MOST_ITEMS = 12;

const tapFor = (answer: string): string[] => [named(SCRIPT.answers, answer).tap ?? []].flat();

/** The items in a message: its lines, or three or more short phrases between commas. */
function itemsIn(text: string): string[] {
  const lines = text.split(/[\n;]+/).map((line) => line.replace(/^\s*(?:[-*•]|\d[.)])\s+/, ''));
  const phrases = text.split(/,\s+(?:and\s+)?|(?<=,[^,]*)\s+and\s+(?=[^,]*$)/);
  const isList =
    phrases.length >= 3 &&
    phrases.every((each) => countWords(each) <= ITEM_WORDS) &&
    !phrases.some((each) => /^(?:which|but|so|because|though|well|um|yeah|ok)\b/i.test(each));
  return (lines.length === 1 && isList ? phrases : lines).filter((item) => item.trim() !== '');
}

/** The two options in "whether to stay or go", if it names two. */
function optionsIn(text: string): [string, string] | undefined {
  const [first, second, ...others] = text
    .replace(/^(?:whether (?:to|I should)|should I|either)\s+/i, '')
    .replace(/\?$/, '')
    .split(/,?\s+(?:or|vs\.?|versus)\s+/i);
  if (!first || !second || others.length > 0) return undefined;
  return [first, /^not\W*$/i.test(second) ? `not ${first}` : second];
}

export class Run {
  private readonly exercise: Exercise;

  /** `phrases` are the country's, such as its emergency number. */
  constructor(
    private readonly activity: Activity,
    private readonly phrases: Values,
  ) {
    this.exercise = named(SCRIPT.exercises, activity.name);
  }

  begin(took: Took): Reply {
    return this.enter(Object.keys(this.exercise.steps)[0], {}, took);
  }

  /** The reply to a message at the stored step, or nothing if the person has gone back to talking. */
  answer(text: string): Reply | undefined {
    const { step } = this;
    const way = this.wayOut(text);
    if (way) return this.leave(way);
    const mostWords = this.exercise.holds ? Infinity : SHORT_WORDS;
    const [name, next] =
      Object.entries({ ...step.hears, ...step.answers }).find(([answer]) =>
        means(text, answer, mostWords),
      ) ?? [];
    if (name && !named(SCRIPT.answers, name).isWords) return this.enter(next, this.lists, 'answer');
    return step.keeps ? this.written(text, step.keeps) : this.tapped(text);
  }

  /** The wording for a message that ends the exercise, if it does. */
  private wayOut(text: string): 'left' | 'unhelpful' | undefined {
    if (means(text, 'leave')) return 'left';
    // Words such as "no thanks" may be meant for someone else, but not as the very first answer.
    const isFirst = this.step === Object.values(this.exercise.steps)[0];
    if (this.step.isVerbatim && !(isFirst && countWords(text) > 1)) return undefined;
    const [opening = ''] = countWords(text) <= WAY_OUT_WORDS ? clausesOf(text) : [];
    const says = (answer: string): boolean =>
      means(text, answer) || (countWords(opening) > 1 && means(opening, answer));
    if (says('leave') || says('decline')) return 'left';
    return says('unhelpful') ? 'unhelpful' : undefined;
  }

  /** Asks the step's question again, having taken nothing from the message. */
  repeat(): Reply {
    return this.stay(this.step.ask, { took: undefined });
  }

  private get step(): Step {
    return named(this.exercise.steps, this.activity.step ?? '');
  }

  private get lists(): Lists {
    return this.activity.lists ?? {};
  }

  private tapped(text: string): Reply | undefined {
    const { step, exercise, lists } = this;
    const isStuck = means(text, 'unsure') || means(text, 'nothing');
    const hinted = isStuck ? this.hint() : undefined;
    if (hinted) return hinted;
    if (step.notices) return this.enter(step.next, lists, 'answer');
    if (countWords(text) <= SHORT_WORDS) return this.enter(step.next, lists, 'answer');
    if (!exercise.holds) return undefined;
    const reply = this.enter(step.next, lists, 'own-words');
    return { ...reply, content: paragraphs(exercise.holds, reply.content) };
  }

  private written(text: string, list: string): Reply {
    const { step } = this;
    const isStuck = means(text, 'unsure') || (!step.isVerbatim && means(text, 'nothing'));
    const isEnough = means(text, 'skip') || (step.most !== undefined && means(text, 'finished'));
    if (this.lists[list] && (isStuck || isEnough))
      return this.enter(step.next, this.lists, 'answer');
    if (isStuck || isEnough) return (isStuck ? this.hint() : undefined) ?? this.skip();
    if (means(text, 'assent') || (!step.isVerbatim && means(text, 'done')))
      return this.stay(wording('go-ahead') ?? '', { took: 'answer' });
    return this.keep(text, list);
  }

  private keep(text: string, list: string): Reply {
    const { both, most, more = [], next, isVerbatim } = this.step;
    const took = isVerbatim || countWords(text) < FEELING_WORDS ? 'phrase' : 'own-words';
    const options = both === undefined ? undefined : optionsIn(text.trim());
    const added = most ? itemsIn(text) : [options?.[0] ?? text];
    const items = [...(this.lists[list] ?? []), ...added.map((item) => shortened(item))];
    const lists = {
      ...this.lists,
      [list]: items.slice(0, MOST_ITEMS),
      ...(both && options && { [both]: [shortened(options[1])] }),
    };
    if (!most || items.length >= most) return this.enter(next, lists, took);
    return this.stay(more[items.length - 1] ?? more.at(-1) ?? '', { lists, took });
  }

  private hint(): Reply | undefined {
    const { hint } = this.step;
    if (!hint || this.activity.isHinted) return undefined;
    return this.stay(hint, { isHinted: true, took: 'answer' });
  }

  private skip(): Reply {
    const { isNeeded, skips, next } = this.step;
    return isNeeded ? this.leave('left') : this.enter(skips ?? next, this.lists, 'answer');
  }

  private leave(way: string): Reply {
    const activity = { name: this.activity.name, took: 'answer' } as const;
    return { content: wording(way) ?? '', source: 'script', activity };
  }

  private stay(content: string, change: Partial<Activity>): Reply {
    const activity = { ...this.activity, ...change };
    const choices = choicesAt(this.step, activity.lists ?? {});
    return { content, source: 'script', choices, activity };
  }

  private enter(name: string | undefined, lists: Lists, took: Took): Reply {
    const step = named(this.exercise.steps, name ?? '');
    // One message may have answered this step too.
    if (step.keeps && lists[step.keeps]) return this.enter(step.next, lists, took);
    const values: Values = { ...this.phrases };
    for (const { keeps, otherwise } of Object.values(this.exercise.steps))
      if (keeps) values[keeps] = lists[keeps]?.map(quoted) ?? otherwise;
    const choices = choicesAt(step, lists);
    return {
      content: paragraphs(...(step.say ?? []).map((text) => filled(text, values)), step.ask),
      source: 'script',
      ...(choices.length > 0 && { choices }),
      activity: { name: this.activity.name, step: name, ...(step.next && { lists }), took },
    };
  }
}

function choicesAt(step: Step, lists: Lists): string[] {
  if (!step.next) return startWords(step.suggests ?? []);
  const isSkippable = (step.keeps ?? step.notices) !== undefined && !step.isNeeded;
  const onward = lists[step.keeps ?? ''] ? ['finished'] : isSkippable ? ['skip'] : [];
  // A step lists its answers in the order in which they are tried, and not that of their buttons.
  const own = Object.keys(step.answers ?? {});
  const ordered = Object.keys(SCRIPT.answers).filter((answer) => own.includes(answer));
  return [...ordered, ...onward, 'leave'].flatMap(tapFor);
}
