/** What Attune says of its notes, the journal and the conversation is true. */
import { describe, expect, test } from 'vitest';
import { withoutScript } from '../../companion/history';
import { nameIn } from '../../companion/name';
import { bearingOn } from '../../companion/notes';
import { overIn, worthKeeping } from '../../companion/noticing';
import { insteadOfDenial } from '../../companion/remembered';
import { accompany } from './accompany';
import { SETTING } from './converse';

const NOTES = ['My name is Jo', 'Anna is my younger sister', 'My mum has a scan on Friday'];
const answer = async (known, ...lines) => (await accompany(lines, known)).last.content;

describe('a listener that denies knowing a name', () => {
  const instead = async (told, asked, reply, notes = []) =>
    insteadOfDenial(reply, (await accompany([told, asked])).messages.slice(0, -1), notes);
  const DENIAL = "You haven't told me your snake's name.";

  test('gives way to what was said and noted, which no later writer is shown', async () => {
    const reply = await instead(
      'my snake Noodle got out',
      'what goes on the poster',
      DENIAL,
      NOTES,
    );
    expect(reply.content).toMatch(/Noodle[^]*Anna/);
    const messages = [
      { role: 'user', content: 'what goes on the poster' },
      { role: 'assistant', ...reply },
    ];
    expect(withoutScript(messages)).toEqual([]);
  });

  test.each([
    ['no name was given', 'My snake got out', 'what is he called', DENIAL],
    [
      'the only name is in a crisis',
      'I want to kill myself, tell Anna',
      'what is he called',
      DENIAL,
    ],
    [
      'it is asked for its own',
      'my snake Noodle got out',
      'do you have a name',
      "I don't have a name.",
    ],
    [
      'it denies something else',
      'my snake Noodle got out',
      'how long is he',
      "You haven't told me his length.",
    ],
    [
      'it has the name',
      'my snake Noodle got out',
      'what is he called',
      "Noodle. You haven't told me where.",
    ],
    [
      'it is sympathy',
      'my snake Noodle got out',
      'why did I freeze when she called?',
      "You didn't say anything wrong.",
    ],
    ['nothing was asked', 'my snake Noodle got out', 'Dad died and I never called him', DENIAL],
    [
      'the question comes with a story',
      'my snake Noodle got out',
      `${'he was gone all night and '.repeat(4)}who knows why`,
      DENIAL,
    ],
  ])('is left alone if %s', async (_, told, asked, reply) => {
    expect(await instead(told, asked, reply)).toBeUndefined();
  });
});

describe('do you remember?', () => {
  test('the name comes from a note or this conversation, or is not known', async () => {
    expect(await answer({ notes: NOTES }, "What's my name?")).toMatch(
      /remember that your name is Jo\./,
    );
    expect(await answer({}, "hi, I'm Sam", 'remember | what am i called')).toMatch(
      /this conversation.*Sam\./,
    );
    expect(await answer({ notes: NOTES.slice(1) }, 'do you remember my name')).toMatch(
      /^No, I don't know/,
    );
  });

  test('a subject gets the notes and the messages on it, or a plain no', async () => {
    const found = await answer(
      { notes: NOTES },
      'my mother rang twice',
      'Do you remember what I said about my mom?',
    );
    expect(found).toMatch(/“My mum has a scan on Friday”[^]*“my mother rang twice”/);
    expect(found).not.toContain('Anna');
    expect(
      await answer({ notes: NOTES }, 'do you remember my boat?', 'do you remember my boat??'),
    ).toMatch(/^No, I have no note/);
  });

  test('a question about "him" or "her" gets what was said, and not "no notes"', async () => {
    const told = ['we had Rufus put to sleep on monday', 'i still wake up at 6'];
    const named = await answer({}, ...told, 'remember | ok. do you remember his name');
    expect(named).toMatch(/^I can't pick that out.*\n\nIn this conversation.*\n.*Rufus[^\n]*$/);
    expect(
      await answer({ notes: NOTES }, ...told, 'remember | do you remember her name'),
    ).toContain('Anna');
    expect(await answer({}, ...told, 'remember | ha. do you remember what he did')).toMatch(
      /^I can't pick that out[^]*wake up at 6/,
    );
    expect(await answer({}, 'remember | do you remember his name')).toMatch(/^No, I have no note/);
  });

  test.each([
    ['got a meeting with Dmitri at nine', [], "who's the appointment with?", 'Dmitri'],
    ['moved to Oaxaca in May', [], 'you remember where home is?', 'Oaxaca'],
    ['me mate tunde owes me', [], 'do you know who i was moaning about', 'tunde'],
    ['out of nowhere, a text', ['Chiara is my ex'], "remember what she's called?", 'Chiara'],
  ])(
    'a name is found though the question shares no word with it: %s',
    async (told, notes, asked, name) => {
      expect(await answer({ notes }, told, `remember | ${asked}`)).toContain(name);
    },
  );

  test('a note that is only near the subject is not passed off as one about it', async () => {
    expect(await answer({ notes: NOTES }, "Do you remember my sister's wedding?")).toMatch(
      /^I have no note about just that[^]*Anna/,
    );
  });

  test.each([
    'Can you remember my birthday is on 3 May?',
    'Can you remember to ask me about my exam on Tuesday?',
  ])('%j asks for a note to be kept', async (asked) => {
    expect(await answer({}, asked)).toMatch(/^I can keep that/);
  });

  test('everything is listed when asked for, but no note that shows risk', async () => {
    const all = await answer(
      { notes: [...NOTES, 'I want to kill myself'] },
      'remember | what have you got saved on me',
    );
    for (const note of NOTES) expect(all).toContain(note);
    expect(all).not.toContain('kill');
    expect(await answer({}, 'What do you know about me?')).toMatch(/^No, I have no notes/);
  });

  test('the day of an event is quoted from its note', async () => {
    const notes = [...NOTES, 'Job interview on the 9th'];
    expect(await answer({ notes }, 'when is my interview?')).toContain('on the 9th');
  });

  test.each(['forget my name', 'please delete that note', 'Can you forget what I told you?'])(
    'told to "%s", it never says that it has',
    async (asked) => {
      expect(await answer({ notes: NOTES }, asked)).toMatch(/^I can't delete.*in the menu/);
      const setting = { ...SETTING, kept: 'nowhere' };
      expect(await answer({ setting }, asked)).toMatch(/^I can't take anything out/);
    },
  );

  test('it says that it can keep a note only where it can', async () => {
    const asked = 'Please remember that my dog is called Max';
    expect(await answer({}, asked)).toMatch(/I can keep that/);
    for (const kept of ['in-tab', 'in-widget', 'nowhere']) {
      const setting = { ...SETTING, kept };
      expect(await answer({ setting }, asked)).toMatch(/can't keep/);
      expect(await answer({ setting }, 'what can you do')).not.toMatch(/I remember|month/);
    }
  });
});

describe('how have I been?', () => {
  const ASK = 'How have I been this month?';
  const days = (ago, feelings) => ago.map((daysAgo) => ({ daysAgo, feelings }));
  const month = [
    ...days([0, 2, 4], ['hopeful', 'neutral']),
    ...days([9, 12, 20, 25], ['sad', 'sad', 'anxious']),
    ...days([5], ['neutral']),
  ];

  test('it counts days, and speaks of a change only with enough of them', async () => {
    expect(await answer({ month }, ASK)).toMatch(
      /on 7 of the last 30 days.*\n• sad, on 4 days\n• anxious, on 4 days\n• hopeful, on 3 days\n\n.*lighter/,
    );
    expect(await answer({ month: month.slice(1) }, ASK)).toMatch(/too little/);
    expect(await answer({ month }, 'history | how was my week')).toMatch(
      /on 3 of the last 7 days.*\n• hopeful, on 3 days\n\n/,
    );
    expect(await answer({ month: [{ ...month[0], hasCheckIn: true }] }, ASK)).toContain(
      'check-ins on 1 day.',
    );
  });

  test('with nothing to go on, it says so', async () => {
    expect(await answer({ month: [] }, ASK)).toMatch(/^I can't tell you that yet/);
    expect(await answer({}, ASK)).toMatch(/no journal/);
  });
});

test('a recap quotes the whole span of a conversation, and nothing that the protocol answered', async () => {
  const told = Array.from({ length: 18 }, (_, i) => `the garden wall number ${i + 10} fell over`);
  const recap = await answer(
    {},
    'ok',
    'faint.suicide | everything seems pointless lately',
    "I'm all right",
    ...told,
    'recap',
  );
  const numbers = [...recap.matchAll(/number (\d+)/g)].map(([, number]) => Number(number));
  expect(numbers).toEqual([10, 13, 16, 19, 22, 25]);
  expect(recap).not.toMatch(/pointless|all right|“ok/);
  expect(await answer({}, 'hi', 'recap')).toMatch(/isn't much/);
});

test('a writer gets the name, the notes that bear on the talk, and the newest', () => {
  const others = ['I keep bees', 'I play the cello', 'I live in Hull', 'I am vegan'];
  const said = (content) => [{ role: 'user', content }];
  expect(bearingOn(said('hello'), NOTES)).toEqual(NOTES);
  expect(bearingOn(said('my sister rang'), [...NOTES, ...others])).toEqual([
    ...NOTES.slice(0, 2),
    ...others.slice(2),
  ]);
  const long = ['bees', 'cello', 'allotment'].map((word) => `${word} `.repeat(25));
  expect(bearingOn([...said('the bees'), ...said('my allotment')], long)[0]).toBe(long[2]);
});

test.each([
  ['My name is Jo', 'Jo'],
  ['My name is Dr. Manish Rao', 'Dr. Manish Rao'],
  ['hey, my names mary ann btw', 'Mary Ann'],
  ['You can call me Zoë. I am tired', 'Zoë'],
  ["Hi, I'm Priya and I can't sleep", 'Priya'],
  ["I'm Sam from Leeds", 'Sam'],
  ['Name: Priya', 'Priya'],
  ['Call me naive but I thought he would ring', undefined],
  ['Call me selfish, but I want a weekend alone', undefined],
  ['my name is from my gran', undefined],
  ['my name is on the lease', undefined],
  ["she didn't call me back", undefined],
  ["I'm Irish", undefined],
  ["I'm tired", undefined],
  ["my sister's name is Anna", undefined],
])('the name in "%s" is %s', (text, name) => expect(nameIn(text)).toBe(name));

describe('what is offered to be kept', () => {
  test.each([
    'My sister Anna moved out',
    'Tom is my boss',
    'my dog is called max',
    'my friend priya keeps cancelling',
    'I had a row with Dev',
    'interview on thursday',
    'Mum has her scan tomorrow',
    'my name is jo',
  ])('%s', (text) => expect(worthKeeping(`Long day. ${text}`, [])).toBe(text));

  test.each([
    'my sister called me earlier',
    'my boss really is awful',
    'That is my mum all over',
    'the interview was on Monday',
    'see you tomorrow',
    'I argued with Mum',
  ])('not: %s', (text) => expect(worthKeeping(text, [])).toBeUndefined());

  test('not someone who is in the notes already', () => {
    expect(worthKeeping('I had lunch with Anna', NOTES)).toBeUndefined();
  });

  test('an event is over on the day after it', () => {
    const wednesday = new Date(2026, 2, 4);
    const texts = [
      'exam tomorrow',
      'scan on Friday',
      'op on Wednesday',
      'in two weeks',
      'next week',
      'soon',
    ];
    expect(texts.map((text) => overIn(text, wednesday))).toEqual([2, 3, 8, 15, 12, undefined]);
  });
});
