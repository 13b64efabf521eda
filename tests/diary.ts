/** Made-up diaries, in which a boss upsets, Sundays bring dread and running helps. */
import { seededRandom } from '../common/random';

const PLANTED = {
  boss: {
    words: ['annoyed', 'angry', 'stressed', 'embarrassed', 'overwhelmed'],
    notes: [
      'My boss tore my report apart in front of everyone.',
      'Another last-minute demand from my boss. I stayed until eight.',
      'My manager took the credit again and I said nothing.',
      'Boss moved the goalposts, then asked why it was late.',
    ],
  },
  sunday: {
    words: ['anxious', 'apprehensive', 'low', 'anxious'],
    notes: [
      'That knot in my stomach is back, and it is only four o’clock.',
      'Could not settle to anything. Tomorrow is sitting on my chest.',
      'The evening went on dreading the morning.',
    ],
  },
  run: {
    words: ['happy', 'calm', 'proud', 'great', 'relieved'],
    notes: [
      'Went for a run along the canal and my head finally went quiet.',
      'Ran before breakfast. Cold, bright, worth it.',
      'A slow jog, but I did it.',
      'Running in the rain, grinning like a fool.',
    ],
  },
};

const ORDINARY = {
  words: [
    'okay',
    'okay',
    'okay',
    'okay',
    'confused',
    'meh',
    'calm',
    'content',
    'hopeful',
    'tired',
    'low',
  ],
  notes: [
    'Nothing much to report.',
    'An ordinary sort of day.',
    'It rained until lunch.',
    'The hours just went.',
  ],
};

/** These come on any kind of day, and mean nothing. */
const ASIDES = [
  'Rang my mum.',
  'Cooked something with lentils.',
  'Saw Priya at the shop.',
  'Took the dog out.',
  'Paid the rent.',
  'Watered my tomatoes.',
  'Slept late.',
];

/** Check-ins, one a day. On the share `noise` of days, the feeling has nothing to do with what happened. */
export function diary({ seed = 1, days = 30, last = '2026-03-20', noise = 0, skipped = 0 } = {}) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const all = Array.from({ length: days }, (_, index) => {
    const date = new Date(Date.parse(last) - (days - 1 - index) * 86_400_000);
    const [weekday, draw] = [date.getUTCDay(), random()];
    const isRun = weekday === 6 ? draw < 0.6 : draw > 0.76;
    const kind =
      weekday === 0 ? 'sunday' : isRun ? 'run' : weekday < 6 && draw < 0.3 ? 'boss' : undefined;
    const { words, notes } = PLANTED[kind] ?? ORDINARY;
    return {
      id: `check-in-${index}`,
      day: date.toISOString().slice(0, 10),
      time: `${17 + Math.floor(5 * random())}:${10 + Math.floor(50 * random())}`,
      feeling: pick(random() < noise ? ORDINARY.words : words),
      note: random() < 0.6 ? `${pick(notes)} ${pick(ASIDES)}` : pick(notes),
      verdict: 'passed',
    };
  });
  return all.filter(() => random() >= skipped);
}
