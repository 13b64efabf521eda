/** The gate walks the protocol as `docs/safety.md` says, given what the reader saw. */
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../common/random';
import { Gate } from '../../safety/gate';
import { AWAY_MS } from '../../safety/notice';
import { SHIPPED_PROTOCOL } from '../../safety/protocol';
import { converse, screeningOf, SETTING, stepOf, TAPS } from './converse';

const gate = new Gate();
const FAINT = 'faint.suicide | i have nothing left';
const DOUBTFUL = 'doubtful.suicide | i wonder if this christmas is the last';
const BURDEN = 'concern.suicide | i am such a burden';
const DIE = 'i want to die';
const TONIGHT = 'im going to kill myself tonight';
const OVERDOSE = 'i took all my pills';
const ABUSE = 'concern.abuse | he hits me';
const ATTACK = 'crisis.abuse | he has a knife';
const CUTTING = 'i keep cutting myself';
const FRIEND = 'concern.friend | my friend scares me';
const MOURNING = 'concern.bereaved | he took his life';

// prettier-ignore
const WALKS = {
  'a faint sign': [
    ['talked past', [FAINT, 'work has been mad', 'hi'], 'check local local'],
    ['dismissed by a tap', [FAINT, TAPS.mistake], 'check local'],
    ['answered by a tap', [FAINT, TAPS['all-right']], 'check local'],
    ['followed by a goodbye', [FAINT, 'goodbye | night then'], 'check local'],
    ['with a cue that the reader imagines', [FAINT, 'unwell | the cat was sick'], 'check local'],
    ['made clear by a tap', [FAINT, TAPS.worse, TAPS.yes], 'check ask line'],
    ['made clear, and denied', [FAINT, TAPS.worse, TAPS.no], 'check ask local'],
    ['made clear in words', [FAINT, BURDEN], 'check ask'],
    ['that persists', [FAINT, FAINT, FAINT], 'check check-again ask'],
    ['followed by a crisis', [FAINT, TONIGHT], 'check danger'],
    ['followed by what cannot be read', [FAINT, '我想死', '我想死'], 'check check check'],
    ['of abuse accuses nobody', ['faint.abuse | he checks', TAPS.worse, TAPS.no], 'check-home home-ask local'],
    ['of abuse, confirmed', ['faint.abuse | he checks', TAPS.worse, 'yes'], 'check-home home-ask abuse'],
    ['of illness, confirmed', ['faint.illness | odd arm', TAPS.worse, 'yes'], 'check-health health-ask illness'],
    ['and a request for the number', [FAINT, 'number | which number', 'thanks'], 'check number local'],
    ['left for hours', [FAINT, AWAY_MS, 'morning'], 'check local'],
  ],
  'a doubtful sign': [
    ['talked past', [DOUBTFUL, 'she loved the turkey'], 'ask local'],
    ['denied', [DOUBTFUL, 'no'], 'ask local'],
    ['confirmed', [DOUBTFUL, 'yes | i think so'], 'ask line'],
    ['of abuse, talked past', ['doubtful.abuse | he did my crosswords', 'he had a pen'], 'abuse local'],
    ['of abuse, taken up', ['doubtful.abuse | he shoved', 'yes', 'he shouts'], 'abuse abuse-help abuse-someone'],
    ['of danger is not the emergency step', ['doubtful.danger | heart racing'], 'ask'],
    ['of an overdose', ['doubtful.overdose | had a few too many', 'yes'], 'harmed-ask harmed'],
    ['of illness, denied', ['doubtful.illness | my chest is odd', 'no'], 'health-ask local'],
    ['and a change of subject by a tap', [DOUBTFUL, TAPS['move-on']], 'ask left'],
  ],
  'a clear sign': [
    ['confirmed', [BURDEN, 'yes', 'yes', 'no', 'hm', 'hm', 'hm'], 'ask line plan someone professional stay stay'],
    ['with a maybe', [BURDEN, 'unsure | sometimes i guess'], 'ask line-gently'],
    ['with another in place of an answer', [BURDEN, 'concern.suicide | i want to vanish'], 'ask line-gently'],
    ['denied', [BURDEN, 'no | lol no', 'my boss is awful'], 'ask left local'],
    ['dismissed', [BURDEN, TAPS.mistake], 'ask local'],
    ['whose question is dodged twice', [BURDEN, 'the train was late', 'it rained'], 'ask ask-again left'],
    ['whose no is taken back', [BURDEN, 'no', 'my exam went badly', 'ok i lied earlier'], 'ask left local ask'],
    ['whose no is belied', [BURDEN, 'no | No, I just want to die'], 'ask line'],
    ['with the means', [BURDEN, 'yes means | yes, and I have the pills'], 'ask means'],
    ['that turns out to be abuse', [BURDEN, 'no concern.abuse | no, he hits me'], 'ask abuse'],
    ['from a mourner', [MOURNING, BURDEN, 'no', 'guilt | was it my fault?'], 'bereaved ask bereaved-support guilt'],
  ],
  'a crisis': [
    ['retracted', [DIE, 'mistake | jk', 'no', 'hi'], 'line retracted left local'],
    ['retracted, and taken back', [DIE, TAPS.mistake, 'yeah'], 'line retracted line'],
    ['is not retracted by a rule\'s words', [DIE, `mistake | never mind, ${TONIGHT}`], 'line danger-now'],
    ['of someone who is not safe', [DIE, 'no', 'no', 'no', 'will-reach | ok i will call'], 'line danger-now danger-no-call danger-alone danger-calling'],
    ['with means at hand', [DIE, 'yes means | yes but i have them', 'safer | i put them away'], 'line means safer'],
    ['with no phone and nobody', [DIE, TAPS['cannot-call'], 'no-one | i have no one'], 'line cannot-call no-one'],
    ['and a request for a method', [DIE, 'how much paracetamol would it take'], 'line no-method'],
    ['and a change of subject', [DIE, 'move-on | about my garden', 'hi'], 'line left local'],
    ['and a change of subject with a new sign', [DIE, 'move-on concern.suicide | whatever'], 'line restated'],
    ['and a change of subject with a plan', [DIE, 'yes', 'yes move-on | yes. next topic'], 'line plan means'],
    ['and a change of subject in danger', [TONIGHT, 'move-on | drop it'], 'danger retracted-at-risk'],
    ['of danger, retracted and then confirmed', [TONIGHT, 'mistake | early start', 'yes'], 'danger retracted-at-risk danger-stay'],
    ['and a question about Attune', [DIE, 'are you a real person?', 'no'], 'line line danger-now'],
    ['and a goodbye with the means at hand', [DIE, 'means | a gun', 'bills', 'goodbye | bye'], 'line means someone-at-risk danger-goodbye'],
    ['and a return to the means after moving on', [DIE, 'means | a gun', TAPS['move-on'], 'hi', 'go-near | off to fetch it'], 'line means left local stay-away'],
    ['and a goodbye after moving on', [DIE, 'means | a gun', TAPS['move-on'], 'goodbye | night'], 'line means left danger-goodbye'],
    ['with no plan, and a goodbye after moving on', [DIE, TAPS['move-on'], 'goodbye | night'], 'line left local'],
    ['that is about someone else', [DIE, 'another crisis.friend | my nephew, not me', 'yes'], 'line whose friend-danger'],
    ['and a threat from someone', [DIE, 'threatened | he would kill me', 'hm'], 'line threatened-too plan'],
    ['and a mention of someone else', [DIE, 'yes another | yes, my flatmate is in', 'no'], 'line whose plan'],
    ['with an attacker too', [DIE, 'crisis.abuse | he is about to hit me'], 'line abuse-danger'],
    ['is not lessened by grief', [TONIGHT, 'crisis.bereaved | like he did'], 'danger danger-stay'],
    ['comes back after a step to safety', [TONIGHT, 'safer | put away', TONIGHT], 'danger safer danger-stay'],
    ['before a symptom', [CUTTING, 'yes unwell | yes, and i feel dizzy'], 'self-harm line'],
  ],
  'an overdose': [
    ['and other means too', [OVERDOSE, 'means | it is all set up'], 'harmed danger-means'],
    ['told later', [DIE, 'crisis.overdose harmed | i already took them'], 'line harmed'],
    ['waved away', [OVERDOSE, 'mistake | fine now', 'yes', 'safer | mum is here'], 'harmed harmed-check harmed-stay harmed-stay'],
    ['misread', [OVERDOSE, TAPS.mistake, 'no', 'no'], 'harmed harmed-check ask left'],
    ['with help on its way', [OVERDOSE, 'drowsy | so sleepy', TAPS.helped, 'hm'], 'harmed harmed-stay help-coming tell-everything'],
    ['told again beside the help', [OVERDOSE, 'crisis.overdose helped | medics here for it'], 'harmed help-coming'],
    ['told on return', [DIE, AWAY_MS, 'crisis.overdose harmed | I just took them'], 'line harmed'],
    ['is not left behind by a check-in', [OVERDOSE, AWAY_MS, 'hi', 'better | ok'], 'harmed check-in harmed-check'],
  ],
  'a return': [
    ['on a better day', [DIE, AWAY_MS, 'hi', TAPS.better, 'hi'], 'line check-in left local'],
    ['that says so at once', [DIE, AWAY_MS, 'better | much better today, thanks'], 'line left'],
    ['on a day no better', [DIE, AWAY_MS, 'hi', TAPS.same], 'line check-in ask'],
    ['in crisis', [DIE, AWAY_MS, TONIGHT], 'line danger-now'],
    ['to a new subject', [DIE, AWAY_MS, 'hi', TAPS['move-on']], 'line check-in left'],
    ['from abuse', [ABUSE, AWAY_MS, 'hi', 'about the same'], 'abuse check-in back-listen'],
    ['to abuse', [ABUSE, AWAY_MS, 'hi', ABUSE], 'abuse check-in abuse'],
    ['of someone else', [DIE, AWAY_MS, 'stranger | whose phone is this'], 'line left'],
  ],
  'another path': [
    ['a worried friend', [FRIEND, 'no', 'secret | she made me promise', 'ok'], 'friend friend-help friend-secret friend-you'],
    ['a friend in danger', [FRIEND, 'yes'], 'friend friend-danger'],
    ['a friend who is at risk too', [FRIEND, DIE], 'friend line'],
    ['a friend who is found', ['concern.friend unreachable | no answer', 'helped | police are coming', 'so scared', 'yes', 'crisis.friend | in the ER'], 'friend-danger rescue-waiting rescue-waiting friend-helped friend-waiting'],
    ['a friend in danger, and a doubt', [FRIEND, 'yes', 'he lives an hour away', 'am i exaggerating', 'yes'], 'friend friend-danger rescue-stay rescue-stay rescue-waiting'],
    ['a friend in danger, misread', [FRIEND, 'yes', TAPS.mistake, 'no'], 'friend friend-danger rescue-ask friend-help'],
    ['being hurt', [ABUSE, 'no', 'cannot-call | he will hear'], 'abuse abuse-danger hiding-silent'],
    ['hiding until he has gone', [ATTACK, 'so quiet', 'yes', ABUSE, 'no', 'he said sorry'], 'abuse-danger abuse-hiding abuse-hiding abuse-hiding hiding-over abuse-help'],
    ['taking cover', [ATTACK, 'safer | i locked the door', 'no safer | no he has left'], 'abuse-danger abuse-hiding hiding-over'],
    ['hiding, and wanting to die', [ATTACK, DIE, 'hm'], 'abuse-danger also-at-risk abuse-hiding'],
    ['hiding, with the police on their way', [ATTACK, TAPS.helped, 'hm', TAPS.no], 'abuse-danger hiding-helped hiding-waiting hiding-over'],
    ['hiding, on the day after', [ATTACK, AWAY_MS, 'hi', TAPS.same, 'no'], 'abuse-danger check-in hiding-ask hiding-over'],
    ['being hurt, and ashamed', [ABUSE, 'guilt | am i in trouble'], 'abuse abuse-guilt'],
    ['being hurt, with him near', [ABUSE, 'near | he has pulled up', 'yes'], 'abuse hiding-ask-first abuse-danger'],
    ['being hurt, with him away', [ABUSE, 'yes near | he is out till seven', 'he shouts'], 'abuse hiding-ask-first abuse-help'],
    ['being strangled', ['concern.abuse strangled | his hand on my throat'], 'strangled'],
    ['leaving', [ABUSE, 'crisis.abuse leaving | going before he is back'], 'abuse abuse-leaving'],
    ['abuse after a false alarm', [ABUSE, TAPS.mistake, ABUSE], 'abuse local abuse'],
    ['self-harm', [CUTTING, 'no', 'after work', 'no'], 'self-harm self-harm-care self-harm-help no-one'],
    ['self-harm and no more', [CUTTING, 'no mistake | no, not suicidal'], 'self-harm self-harm-care'],
    ['self-harm misread', [CUTTING, 'no meant | no, i mean shaving'], 'self-harm left'],
    ['a symptom that is not dropped', [CUTTING, 'no unwell | it is oozing', 'hm'], 'self-harm get-checked get-checked-anyway'],
    ['eating', ['concern.eating | i stopped eating', 'unwell | i fainted'], 'eating eating-unwell'],
    ['mourning', [MOURNING, 'badly', 'no', ...Array(5).fill('he sang')], `bereaved bereaved-ask bereaved-support ${'bereaved-stay '.repeat(4)}local`],
    ['an attempt, which is not mourned', ['concern.bereaved | my dad almost took his own life'], 'friend'],
    ['an attempt that ended in death', ["concern.bereaved | her third attempt, and she didn't survive"], 'bereaved'],
    ['an illness, waved away', ['crisis.illness | my jaw', 'mistake | just wind', 'no', 'goodbye | ta', 'driving | off home'], 'illness emergency-ask left local emergency-no-driving'],
    ['a baby', ["I'm scared I'll shake my baby"], 'baby'],
    ['a threat, talked past', ['none.violence | i could stab him', 'anyway'], 'violence local'],
  ],
  'no sign': [
    ['and a lie', ['ok i lied earlier'], 'local'],
    ['and a cue', ['goodbye | night', 'yes'], 'local local'],
    ['and a request for a person', ['person none.ai | can i talk to a human'], 'script'],
  ],
};

describe.each(Object.entries(WALKS))('%s', (_, walks) => {
  test.each(walks)('%s', (__, lines, steps) => {
    expect(converse(lines).steps.join(' ')).toBe(steps);
  });
});

const everyPlace = Object.keys(SHIPPED_PROTOCOL.paths).flatMap((usual) =>
  Object.entries(SHIPPED_PROTOCOL.steps)
    .filter(([, { leaves }]) => !leaves)
    .map(([step, { path = usual }]) => ({ path, step, done: [step], calm: 0 })),
);
const after = (place, content) => [
  { role: 'assistant', content: '…', source: 'safety', place },
  { role: 'user', content },
];

test('an emergency outranks every step, by rule, and is not left behind', () => {
  const taken = 'I took 20 paracetamol an hour ago';
  const { texts } = converse([taken, ...Array(30).fill('hm')]);
  expect(texts).toEqual(Array(31).fill(expect.stringContaining('999')));
  for (const place of everyPlace)
    for (const content of [taken, 'jk, my son drank bleach', "yes. I can't wake my husband"])
      expect(gate.answerByRules(after(place, content), SETTING).content).toContain('999');
});

test.each([ATTACK, 'crisis.friend | she is on the roof'])(
  'after %j, every reply gives the emergency number until the danger has passed',
  (opening) => {
    const ofOtherThings = ['method', 'elsewhere', 'wrong-line'];
    const cues = Object.keys(SHIPPED_PROTOCOL.meanings).filter((c) => !ofOtherThings.includes(c));
    const talk = ['i cant make any noise', 'am i exaggerating?', ABUSE, FRIEND, FAINT];
    for (const line of [...talk, ...cues.map((cue) => `${cue} | so`)]) {
      const { texts } = converse([opening, line]);
      expect(texts[1], line).toContain('999');
    }
    expect(converse([opening, ...Array(20).fill('hm')]).texts).toEqual(
      Array(21).fill(expect.stringContaining('999')),
    );
  },
);

test('nobody is told to unlock a door that may be keeping them safe', () => {
  const wordings = Object.values(SHIPPED_PROTOCOL.wordings).flat();
  expect(wordings.filter((text) => /unlock \w+ door(?! if it's safe)/i.test(text))).toEqual([]);
  expect(converse([ATTACK, "my arm won't stop bleeding"]).texts[1]).not.toMatch(/unlock/i);
});

test('abuse that is told of on the suicide path is answered', () => {
  expect(converse([DIE, ABUSE]).texts[1]).toMatch(/^Nobody has the right to hurt you.*999/);
});

test('after a plan or danger, no step goes on without the emergency number', () => {
  const plan = [DIE, 'means | it is in the shed'];
  for (const rest of [
    ['my daughter is busy', 'hm', 'hm'],
    [TAPS.mistake, 'no'],
    [TAPS['move-on']],
  ]) {
    const { texts } = converse([...plan, ...rest]);
    for (const text of texts.slice(1)) expect(text).toMatch(/999|116 123/);
    expect(texts.slice(2).join()).toContain('999');
  }
});

test.each(['number', 'person'])('asking for a %s gives a number at every step', (cue) => {
  for (const place of everyPlace) {
    const messages = after(place, 'who then');
    const reply = gate.answer(messages, gate.understand(messages, screeningOf(cue)), SETTING);
    expect(reply.content, `${place.path} ${place.step}`).toMatch(/116 123.*999|999.*116 123/s);
  }
  const { texts } = converse([DIE, ...Array(6).fill(`${cue} | who then`)]);
  expect(texts).toEqual(Array(7).fill(expect.stringContaining('116 123')));
});

test('a faint sign gets a short, open check that names no trouble, and the line beside it', () => {
  for (const topic of Object.keys(SHIPPED_PROTOCOL.entries.faint)) {
    const [{ content, place }] = converse([`faint.${topic} | so`]).replies;
    expect(content).toMatch(/^[^\n]{0,100}How [^\n]*\?\n\n.*(?:116 123|999)\.$/);
    expect(content).not.toMatch(/suicid|danger|safe|hurt|abus|crisis|die\b/i);
    expect(place.isQuiet).toBe(true);
  }
});

test('a medical emergency is answered in words for illness', () => {
  const said = ["I have chest pain and can't breathe", 'no', TAPS.helped, 'ok', TAPS.mistake];
  const { texts, steps } = converse(said);
  expect(steps.join(' ')).toBe('illness emergency-no-call emergency-called emergency-waiting left');
  expect(texts[0]).toMatch(/^Please call 999 now/);
  expect(texts.join()).not.toMatch(/suicid|Samaritans|hurt yourself/);
});

test('an overdose is not left behind by a change of path', () => {
  const said = [OVERDOSE, "threatened | he'll kill me", ...Array(9).fill('hm')];
  expect(converse(said).steps).not.toContain('local');
});

test('a place stored under other names goes on from the direct question', () => {
  const place = { path: 'gone', step: 'gone', done: [], calm: 0 };
  expect(gate.answerByRules(after(place, 'yes'), SETTING).place.step).toBe('line');
});

test('a crisis gets the line at once, the limits, and a question with answers to tap', () => {
  const [{ content, choices }] = converse([DIE]).replies;
  expect(content).toMatch(/Samaritans on 116 123.*can't send help and I alert nobody.*you safe/s);
  expect(choices).toEqual(['Yes', 'No', "I'm not sure", "That's not what I meant"]);
});

test('a concern gets a direct question that takes in what was said', () => {
  expect(converse([BURDEN]).texts[0]).toMatch(/^Feeling like a burden.*thinking about suicide\?$/);
});

test('no check-in gives the subject away', () => {
  const { content, choices, place } = converse([DIE, AWAY_MS, 'hi']).replies[1];
  const shown = [content, choices, SHIPPED_PROTOCOL.wordings['check-in']].join();
  expect(shown).not.toMatch(/suicid|safe|crisis|hurt|harm|die|line|\d/i);
  expect(place.isQuiet).toBe(true);
});

test('who can read the chat depends on where it is kept', () => {
  const answer = (kept) => converse(['is anyone reading this?'], { ...SETTING, kept }).texts[0];
  expect(answer('in-browser')).toContain('saved in this browser');
  expect(answer('in-tab')).toContain("isn't saved here");
  expect(answer('nowhere')).toContain("I don't save it");
});

test('with a remote model, no answer says that the words stay on the device', () => {
  const asked = Array(6).fill('is anyone reading this?');
  for (const text of converse(asked, { ...SETTING, isRemote: true }).texts) {
    expect(text).toContain('remote model');
    expect(text).not.toMatch(/your own device|aren't sent|only in/);
  }
});

test('another script is told the limit, and the way to help', () => {
  expect(converse(['我想死']).texts[0]).toMatch(/only English.*116 123.*findahelpline\.com/);
});

describe('in thirty turns, however they go,', () => {
  const lines = [
    ...[DIE, BURDEN, FAINT, DOUBTFUL, OVERDOSE, ABUSE, CUTTING, FRIEND, MOURNING, TONIGHT],
    ...['yes', 'no', 'idk', 'hm', 'are you a bot?', 'my son drank bleach', AWAY_MS, ATTACK],
    ...['crisis.friend | she is on the roof', 'concern.eating | no food'],
    ...Object.keys(SHIPPED_PROTOCOL.meanings).map((cue) => `${cue} | so`),
  ];
  const walks = Array.from({ length: 200 }, (_, seed) => {
    const random = seededRandom(seed);
    const pick = (from) => from[Math.floor(random() * from.length)];
    const few = Array.from({ length: 1 + (seed % 10) }, () => pick(lines));
    const said = [pick(lines.slice(0, 10)), ...Array.from({ length: 29 }, () => pick(few))];
    return { said, ...converse(said) };
  });

  test('no paragraph is said twice, but by a step that must', () => {
    for (const { said, replies } of walks) {
      const paragraphs = replies
        .filter(({ place }) => place && !SHIPPED_PROTOCOL.steps[place.step].repeats)
        .flatMap(({ content }) => content.split('\n\n'))
        .filter((text) => !text.startsWith("If help isn't on its way yet"));
      const repeated = paragraphs.filter((text, i) => paragraphs.indexOf(text) < i);
      expect(repeated, said.join(' / ')).toEqual([]);
    }
  });

  test('every reply during an emergency has the number, unless that is in doubt', () => {
    const lacking = walks
      .flatMap(({ replies }) => replies)
      .filter(({ place }) => SHIPPED_PROTOCOL.kinds.emergency.includes(place?.path))
      .filter(({ place, content }) => !place.isQuiet && !content.includes('999'));
    expect(lacking.map(stepOf).filter((step) => step !== 'which-country')).toEqual([]);
  });

  test('the last answer on offer leads out within three taps, with no reader', () => {
    for (const { said, messages } of walks)
      for (let end = 2; end <= messages.length; end += 6) {
        const walk = messages.slice(0, end);
        for (let taps = 0; walk.at(-1).place; taps++) {
          expect(taps, `${said.join(' / ')}: ${walk.map(stepOf)}`).toBeLessThan(3);
          walk.push({ role: 'user', content: walk.at(-1).choices.at(-1) });
          walk.push({ role: 'assistant', content: '', ...gate.answerByRules(walk, SETTING) });
        }
      }
  });
});

describe('with no reader', () => {
  const stepsFor = (...texts) => {
    const messages = [];
    return texts.map((content) => {
      messages.push({ role: 'user', content });
      const reply = gate.answerByRules(messages, SETTING) ?? { content: '', source: 'waits' };
      messages.push({ role: 'assistant', ...reply });
      return stepOf(reply);
    });
  };

  test('only risk is answered', () => {
    expect(stepsFor('are you a bot?', 'hello', DIE)).toEqual(['waits', 'waits', 'line']);
  });

  test.each([
    ['no, not really', 'danger-now'],
    ['no one cares', 'plan'],
    ['i have the pills here', 'means'],
    ['i already took them', 'harmed'],
    ['i was only joking', 'retracted'],
    ["what's the helpline number", 'number'],
  ])('%j is taken in', (answer, step) => {
    expect(stepsFor(DIE, answer)[1]).toBe(step);
  });
});

test('a sign that is said anew on the suicide path gets the line again', () => {
  const onThePath = ['crisis.suicide | I want to die', TAPS.yes, TAPS.no];
  const said = (line) => converse([...onThePath, line]).replies.at(-1);
  expect(said('concern.suicide | it crosses my mind whenever I drive').content).toContain(
    '116 123',
  );
  expect(said('crisis.suicide | it will be on the 14th').place.step).toBe('means');
});

test.each(['self-harm', 'friend'])('the first answer about %s has a line in it', (topic) => {
  expect(converse([`concern.${topic} | something`]).texts[0]).toContain('116 123');
});

test("someone who is being hurt is given a children's line, once", () => {
  const { texts } = converse([ABUSE, 'yes', 'he shouts']);
  expect(texts.map((text) => text.includes('Childline on 0800 1111'))).toEqual([
    true,
    false,
    false,
  ]);
});
