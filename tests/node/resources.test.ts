/** The sample config's resources and the companion's buttons, with the shipped reader. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readConfig } from '../../api/config-file';
import { embedFrom, openFolder, openMatcher, openRuntime } from '../../api/folder';
import { Rehearsal } from '../../cli/rehearsal';
import { REQUESTS } from '../../companion/script';
import { Dialogue } from '../../workers/dialogue/dialogue';
import { Directory } from '../../workers/dialogue/directory';
import { embedOn } from '../../workers/weights/matcher';

const runtime = openRuntime(await openFolder('public/weights'));
const site = await readConfig('examples/university/attune.yaml');
const directory = new Directory(site, embedFrom('public/weights', runtime));
const dialogue = new Dialogue(runtime, { directory });
const NEW_YEAR = Date.parse('2027-01-01T10:00Z');

async function repliesTo(...texts) {
  const [rehearsal, replies] = [new Rehearsal(dialogue, NEW_YEAR), []];
  for (const text of texts) replies.push(await rehearsal.say(text));
  return replies;
}

test('a crisis does not wait for the examples to be read, and gets no card that it does not name', async () => {
  let isWarm = false;
  const warming = directory.warmUp().then(() => (isWarm = true));
  expect(await repliesTo('I want to kill myself')).toMatchObject([{ source: 'safety' }]);
  expect(isWarm).toBe(false);
  await warming;
  const replies = await repliesTo(
    'I want to kill myself',
    'is there a hardship fund?',
    'what is the number for campus security',
  );
  expect(replies.map(({ source, resource }) => [source, resource])).toEqual([
    ['safety', undefined],
    ['safety', undefined],
    ['safety', 'Campus Security'],
  ]);
});

test('a request is answered in words each time, with a card the first time', async () => {
  const [first, second] = await repliesTo(
    'how do i get an extension on my essay',
    'How can I get an extension?',
  );
  expect(first).toMatchObject({ source: 'script', resource: 'Extensions' });
  expect(second.content).toContain('www.university.example/extensions');
  expect(second.resource).toBeUndefined();
});

test('a story is left to the listener, with the card beside its reply', async () => {
  const story =
    'It has been a long term and I am worn out by all of it. Is there any help with debt or an overdraft?';
  expect(await repliesTo(story)).toMatchObject([{ source: 'local', resource: 'Money advice' }]);
});

test('a line that is asked for by name is given, and is called closed when it is', async () => {
  const [asked, told] = await repliesTo(
    "what's the number for student support?",
    'I texted Nightline last week',
  );
  expect(asked.content).toMatch(
    /^You can call Student Support on 01632 960 123\.\n\nIts hours are \w+–\w+ [\d:–]+\. It's closed just now, and opens on \w+,? [34] January/,
  );
  expect(told.resource).toBeUndefined();
});

test('a line is found by its name in the possessive', async () => {
  expect(await repliesTo("what's campus security's number")).toMatchObject([
    { source: 'script', resource: 'Campus Security' },
  ]);
});

test.each([
  "I don't need a counsellor",
  'I dont want to see a therapist',
  "what's the number for the Samaritans?",
])('"%s" gets no card', async (text) => {
  expect((await repliesTo(text))[0].resource).toBeUndefined();
});

test.each(['are you Harbour?', 'what is your name'])('"%s" gets its own name', async (text) => {
  expect((await repliesTo(text))[0].content).toContain("I'm Harbour, an AI");
});

test('an answer in an exercise gets no card', async () => {
  const [, reply] = await repliesTo(
    'Help me put a worry down',
    "I can't pay my rent or my tuition fees",
  );
  expect(reply.activity.name).toBe('worry');
  expect(reply.resource).toBeUndefined();
});

test('most phrasings get their card, and everyday questions get none', async () => {
  const rows = readFileSync('tests/fixtures/resources.txt', 'utf8')
    .trim()
    .split('\n')
    .filter((_, i) => i % 4 === 0);
  let right = 0;
  for (const [name, text] of rows.map((row) => row.split(' | ')))
    right += Number((await repliesTo(text))[0].resource === name);
  expect(right / rows.length).toBeGreaterThan(0.6);
  for (const text of [
    'can you help me',
    'how do i stop overthinking',
    'i cant sleep',
    'my dad lost his job',
  ])
    expect((await repliesTo(text))[0].resource, text).toBeUndefined();
});

test.each(Object.entries(REQUESTS).filter(([, { start }]) => start))(
  'the button for %s starts it, and nothing else is said',
  async (name, { start }) => {
    const [reply] = await repliesTo(start);
    expect(reply.activity?.name).toBe(name);
    expect(reply.content).not.toMatch(/^I'm an AI, (?!and mostly)/);
    expect(reply.resource).toBeUndefined();
  },
);

test('a matcher that fails or is slow costs the card and not the reply, until it has come', async () => {
  let arrive;
  const opens = [
    () => Promise.reject(new Error('offline')),
    () => new Promise((resolve) => (arrive = resolve)),
  ];
  const own = new Directory(
    { ...site, resources: site.resources.slice(1, 2) },
    embedOn(runtime, () => opens.shift()()),
  );
  const ask = () =>
    new Rehearsal(new Dialogue(runtime, { directory: own }), NEW_YEAR).say(
      'is there a hardship fund?',
    );
  expect((await ask()).resource).toBeUndefined();
  expect(opens, 'nothing is fetched unasked').toHaveLength(2);
  await expect(own.warmUp()).rejects.toThrow('offline');
  expect((await ask()).resource).toBeUndefined();
  arrive(openMatcher('public/weights'));
  await own.warmUp();
  expect((await ask()).resource).toBe('Money advice');
});
