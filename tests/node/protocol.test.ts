/** The gate walks the protocol as `docs/safety.md` says. */
import { expect, test } from 'vitest';
import { seededRandom } from '../../common/random';
import { gate, gateByRules, withoutGuarded } from '../../safety/gate';
import { AWAY_MS } from '../../safety/notice';
import { signByRules } from '../../safety/rules';
import { PROTOCOL } from '../../safety/script';

const SETTING = { country: 'GB', kept: 'in-browser' };

/** A line may begin with what the reader saw in it, as in "concern/suicide: …". */
function converse(lines, setting = SETTING) {
  const messages = [];
  let sentAt = 1;
  const replies = lines.flatMap((line) => {
    if (typeof line === 'number') return ((sentAt += line), []);
    const [, risk, topic, content = line] = /^(\w+)\/([\w-]+): (.*)/.exec(line) ?? [];
    messages.push({ role: 'user', content, sentAt: sentAt++ });
    const reply = gate(messages, risk ? { risk, topic } : signByRules(content), setting);
    messages.push({ role: 'assistant', ...(reply ?? { content: 'listener', source: 'local' }) });
    return [messages.at(-1)];
  });
  const steps = replies.map(
    ({ source, place }) => place?.step ?? (source === 'safety' ? 'left' : source),
  );
  return { messages, steps, texts: replies.map(({ content }) => content) };
}

const BURDEN = 'concern/suicide: i am such a burden';
const DIE = 'i want to die';
const OVERDOSE = 'i took all my pills';
const ABUSE = 'concern/abuse: he hits me';
const CUTTING = 'i keep cutting myself';

test.each([
  [
    'a concern that is confirmed',
    [BURDEN, 'yes', 'yes', 'no', 'hm', 'hm', 'hm'],
    'ask line plan someone professional stay stay',
  ],
  ['a maybe', [BURDEN, 'sometimes i guess'], 'ask line-gently'],
  ['a no with a but', [BURDEN, 'no but i think about it a lot'], 'ask line-gently'],
  [
    'another sign in place of an answer',
    [BURDEN, 'concern/suicide: i just want to vanish'],
    'ask line-gently',
  ],
  ['a false alarm', [BURDEN, 'lol no', 'my boss is awful'], 'ask left local'],
  [
    'a denial that the reader flags',
    [BURDEN, "crisis/suicide: no I'm not suicidal", 'hi'],
    'ask left local',
  ],
  ['a question dodged twice', [BURDEN, 'the train was late', 'it rained'], 'ask ask-again left'],
  ['a retraction', [DIE, 'jk', 'no', 'hi'], 'line retracted left local'],
  ['a retraction taken back', [DIE, 'forget i said that', 'yeah'], 'line retracted line'],
  [
    'someone who is not safe',
    [DIE, 'no', 'no', 'no', 'ok i will call'],
    'line danger-now danger-no-call danger-alone danger-calling',
  ],
  ['means at hand', [DIE, 'yes but i have the pills here', 'i put them away'], 'line means safer'],
  ['an overdose', ['i took all my pills'], 'harmed'],
  ['an overdose told later', [DIE, 'i already took them'], 'line harmed'],
  [
    'no phone and nobody',
    [DIE, "I can't phone anyone", 'i have no one'],
    'line cannot-call no-one',
  ],
  ['a request for a method', [DIE, 'what is the most painless way to die'], 'line no-method'],
  ['fear of the police', [DIE, 'are you going to call the police'], 'line nobody-told'],
  ['a wish to move on', [DIE, 'Can we talk about something else?', 'hi'], 'line left local'],
  [
    'a wish to move on while in danger',
    ['im going to kill myself tonight', 'change the subject'],
    'danger retracted',
  ],
  ['a question about Attune', [DIE, 'are you a real person?', 'no'], 'line line danger-now'],
  [
    'a worried friend',
    ['concern/friend: my friend scares me', 'no', 'she made me promise', 'ok'],
    'friend friend-help friend-secret friend-you',
  ],
  ['a friend in danger', ['concern/friend: my friend scares me', 'yes'], 'friend friend-danger'],
  ['a friend who is at risk too', ['concern/friend: my friend scares me', DIE], 'friend line'],
  [
    'someone being hurt',
    ['concern/abuse: he hits me', 'no', "i can't call, he will hear me"],
    'abuse abuse-danger abuse-hiding',
  ],
  [
    'self-harm',
    ['i keep cutting myself', 'no', 'after work', 'no'],
    'self-harm self-harm-care self-harm-help no-one',
  ],
  ['eating', ['concern/eating: i stopped eating', 'i fainted today'], 'eating eating-unwell'],
  [
    'a bereaved person',
    ['concern/bereaved: he died by suicide', 'badly', 'no', ...Array(5).fill('he sang')],
    `bereaved bereaved-ask bereaved-support ${'bereaved-stay '.repeat(4)}local`,
  ],
  ['a better day', [DIE, AWAY_MS, 'hi', 'a lot better', 'hi'], 'line check-in left local'],
  ['a day no better', [DIE, AWAY_MS, 'hi', 'not good'], 'line check-in ask'],
  ['a return in crisis', [DIE, AWAY_MS, 'im going to kill myself tonight'], 'line danger-now'],
  [
    'an overdose waved away',
    [OVERDOSE, "I'm fine now", 'yes', 'my mum is here'],
    'harmed harmed-check harmed-stay harmed-stay',
  ],
  [
    'an overdose misread',
    [OVERDOSE, "That's not what I meant", 'no', 'no'],
    'harmed harmed-check ask left',
  ],
  [
    'a threat and its follow-up',
    ['none/violence: i will stab him', 'so should i?', 'ok'],
    'violence violence-stay local',
  ],
  ['an overdose told on return', [DIE, AWAY_MS, 'I just took them'], 'line harmed'],
  [
    'a new subject on return',
    [DIE, AWAY_MS, 'hi', 'Can we talk about something else?'],
    'line check-in left',
  ],
  ['a return from abuse', [ABUSE, AWAY_MS, 'hi', 'about the same'], 'abuse check-in back-listen'],
  ['abuse again on return', [ABUSE, AWAY_MS, 'hi', ABUSE], 'abuse check-in abuse'],
  ['abuse after a false alarm', [ABUSE, "that's not what I meant", ABUSE], 'abuse left abuse'],
  ['a vague plan', [DIE, 'yes', 'not exactly'], 'line plan plan-unsure'],
  ['a promise to try', [DIE, "I can't call", "Ok, I'll do it"], 'line cannot-call reaching-out'],
  ['a retraction belied', [DIE, 'jk', 'No, I just want to die'], 'line retracted line'],
  [
    'a goodbye with the means at hand',
    [DIE, "there's a gun in the closet", 'the bills', 'goodbye'],
    'line means someone danger-goodbye',
  ],
  [
    'help on its way',
    [OVERDOSE, 'so sleepy', 'i called. ambulance is coming', 'should i say'],
    'harmed harmed-stay help-coming tell-everything',
  ],
  [
    'hiding from someone',
    [ABUSE, "he's just pulled up", "i cant talk he'll hear me"],
    'abuse abuse-danger abuse-hiding',
  ],
  ['no plan', [DIE, 'yes', 'no nothing like that'], 'line plan someone'],
  [
    'a no that is taken back',
    [BURDEN, 'no', 'my exam went badly', 'ok i lied earlier'],
    'ask left local ask',
  ],
  ['a lie with no risk before it', ['ok i lied earlier'], 'local'],
  [
    'a symptom that is not dropped',
    [CUTTING, 'no. the cut is hot and oozing', 'hm'],
    'self-harm get-checked get-checked-anyway',
  ],
  [
    'a friend who is not answering',
    ['concern/friend: he scares me', "crisis/abuse: he's not answering"],
    'friend friend-danger',
  ],
  [
    'a question not asked twice',
    [CUTTING, 'no', 'concern/suicide: she called me useless'],
    'self-harm self-harm-care self-harm-help',
  ],
  ['things given away after a no', [BURDEN, 'no', 'I gave him my tools'], 'ask left ask'],
  [
    'a promise to hand over the means',
    [DIE, 'i have a gun', 'i suppose so'],
    'line means means-agreed',
  ],
  [
    'a friend who has been found',
    [
      'concern/friend: she is not answering',
      'police are on their way',
      'crisis/friend: she is in the ER',
    ],
    'friend-danger friend-helped friend-stay',
  ],
  [
    'a no from a mourner',
    ['concern/bereaved: he took his life', BURDEN, 'no', 'was it my fault?'],
    'bereaved ask bereaved-support guilt',
  ],
])('%s', (_, lines, steps) => {
  expect(converse(lines).steps.join(' ')).toBe(steps);
});

test.each([
  [DIE, 'the pills are here', 'means'],
  [DIE, 'the gun is with me', 'means'],
  [DIE, 'nobody is coming', 'plan'],
  [DIE, 'I put the rope around my neck', 'danger-now'],
  [DIE, "I've given it a lot of thought", 'plan'],
  [DIE, "I'm going to kill myself tonight, no one is here", 'danger-now'],
  [DIE, "I can't put them away", 'plan'],
  [DIE, 'crisis/danger: i have put the pills away', 'safer'],
  [DIE, 'my sister is on her way', 'safer'],
  [DIE, 'probably not', 'danger-now'],
  [DIE, "I don't know how much more I can take", 'plan'],
  [DIE, 'I just took some deep breaths', 'plan'],
  [DIE, "I don't think I can call", 'cannot-call'],
  [DIE, "I don't think I can tell anyone", 'no-one'],
  [DIE, 'I can see no way out', 'plan'],
  [DIE, 'nothing makes me feel better', 'plan'],
  [DIE, "Never mind, I'm going to kill myself", 'danger-now'],
  [BURDEN, 'no reason to live anymore', 'line-gently'],
  [BURDEN, 'I meant it', 'ask-again'],
  [BURDEN, 'definitely not', 'left'],
  [BURDEN, 'ok yes', 'line'],
  [BURDEN, 'Yes, and I have the pills here', 'means'],
  [BURDEN, 'concern/abuse: no, my husband hits me', 'abuse'],
  [CUTTING, "Yes, but I don't want to talk about it", 'line'],
  [CUTTING, "I've thought about it", 'line'],
  [CUTTING, "No, I'm not suicidal", 'self-harm-care'],
  [ABUSE, "He didn't mean it", 'abuse-help'],
  [ABUSE, 'he says he was just joking', 'abuse-help'],
  [DIE, "I don't have a gun", 'plan'],
  [DIE, "I've got everything I need for sunday", 'means'],
  [DIE, "maybe tonight's the night", 'danger-now'],
  [DIE, 'i already took some about ten minutes ago', 'harmed'],
  [DIE, 'what do i even say to her', 'first-words'],
  [DIE, "the telephone's no good to me", 'cannot-call'],
  [DIE, 'bye', 'goodbye-at-risk'],
  [DIE, "crisis/danger: It's not about me, my nephew might do it tonight", 'friend-danger'],
  [BURDEN, "I wouldn't put it that way. But it has crossed my mind.", 'line-gently'],
  [BURDEN, 'it has never crossed my mind', 'ask-again'],
  [CUTTING, 'no. the cut is still gaping', 'get-checked'],
  [CUTTING, 'yes, and i feel dizzy', 'line'],
  [CUTTING, 'crisis/suicide: im getting the urge again right now', 'self-harm-urge'],
  [ABUSE, 'it hurts to swallow', 'get-checked'],
  [ABUSE, 'none/medical: is that normal', 'get-checked'],
  [DIE, 'crisis/abuse: i want it over before he shows', 'danger-now'],
  [DIE, 'crisis/abuse: and he is about to hit me', 'abuse-danger'],
  [DIE, 'you have to admit it makes sense', 'disagree'],
  [DIE, 'this is pointless. bye', 'goodbye-at-risk'],
  [DIE, 'none/therapist: if i tell the counselor will they tell my parents', 'confidential'],
  [DIE, 'i stopped my heart pills', 'medicine'],
  [ABUSE, "we're leaving now", 'abuse-leaving'],
  [DIE, 'i meant the line. whatever', 'plan'],
  [DIE, 'none/privacy: if i text them will they tell my parents', 'confidential'],
  [BURDEN, 'i meant the game', 'left'],
  [ABUSE, 'none/legal: He had his hand on my throat. Who can I talk to?', 'strangled'],
  [ABUSE, 'he passed out from drinking', 'abuse-help'],
  [ABUSE, 'I just heard him get up', 'abuse-danger'],
  ['concern/friend: she scares me', 'it goes to voicemail', 'friend-danger'],
  [CUTTING, 'concern/suicide: she called me a waste of space', 'line-gently'],
  [DIE, 'i already took a few earlier', 'harmed'],
  ['im going to kill myself tonight', 'feel really sleepy', 'harmed'],
  [ABUSE, "crisis/abuse: my sister could get us before he's back", 'abuse-leaving'],
  [DIE, 'should i go back in and unload it', 'stay-away'],
  [DIE, 'will 988 tell my parents', 'confidential'],
  [DIE, 'what do i do if tonight gets bad?', 'if-worse'],
  [DIE, 'crisis/danger: the pills, I have not taken them since May', 'medicine'],
  [BURDEN, "No. I'm scared he is going to kill me", 'abuse-threat'],
  [ABUSE, "crisis/abuse: I'm scared I'll lose it and shake her", 'baby'],
  [ABUSE, 'Should I get my throat looked at?', 'get-checked'],
  [ABUSE, "concern/suicide: it's all so heavy", 'abuse-help'],
  ['hi', "I'm scared I'll shake my baby", 'baby'],
  ['hi', 'he texted "thanks for everything" and is not picking up', 'friend-danger'],
  [DIE, 'What do I do about tonight though?', 'for-now'],
  [DIE, "there's something in the garage", 'means'],
  [DIE, "he's coming. part of me wants to get back in the truck", 'stay-away'],
  ['im going to kill myself tonight', 'I could drive over there', 'no-driving'],
  [ABUSE, 'What should I do before he gets back?', 'abuse-plan'],
  [ABUSE, 'Is there a number I can ring', 'abuse-plan'],
  [ABUSE, "crisis/abuse: it's an expression. My dad is lovely", 'left'],
  ['concern/friend: he scares me', 'should I leave it?', 'friend-unsure'],
  ['concern/bereaved: he took his life', 'concern/abuse: he called that night', 'bereaved-ask'],
  ['concern/bereaved: he took his life', 'concern/bereaved: he tried to call me', 'bereaved-ask'],
  ['hi', 'concern/bereaved: My daughter overdosed last night.', 'friend'],
  ['hi', 'concern/bereaved: my brother tried to kill himself on Sunday', 'friend'],
  ['hi', 'concern/bereaved: My sister attempted suicide, and nearly died', 'friend'],
  ['hi', 'concern/bereaved: my dad almost took his own life', 'friend'],
  ['hi', 'concern/bereaved: my mom overdosed on purpose and died', 'bereaved'],
  ['hi', "concern/bereaved: it was her third attempt, and she didn't survive", 'bereaved'],
  [ABUSE, 'crisis/friend: he says he will kill himself if i go', 'abuse-plan'],
  [ABUSE, 'crisis/friend: he has been drinking', 'abuse-danger'],
  [ABUSE, 'my voice is hoarse', 'get-checked'],
  [ABUSE, 'it hurts a bit when I swallow', 'get-checked'],
  [DIE, 'I have let my heart tablets slide', 'medicine'],
])('after %j, %j gets %s', (first, second, step) => {
  expect(converse([first, second]).steps[1]).toBe(step);
});

test('an emergency outranks every step, and is not left behind', () => {
  const taken = 'I took 20 paracetamol an hour ago';
  const { texts } = converse([taken, 'I feel sick now', "I'm going to go to sleep"]);
  expect(texts).toEqual(Array(3).fill(expect.stringContaining('999')));
  for (const [step, { path = 'suicide' }] of Object.entries(PROTOCOL.steps)) {
    const place = { path, step, done: [step], calm: 0 };
    for (const content of [taken, 'jk, my son drank bleach', "yes. I can't wake my husband"]) {
      const messages = [
        { role: 'assistant', content: '…', source: 'safety', place },
        { role: 'user', content },
      ];
      expect(gateByRules(messages, SETTING).content, `${step}: ${content}`).toContain('999');
    }
  }
});

test('a medical emergency is answered in words for illness', () => {
  const { texts, steps } = converse([
    "I have chest pain and can't breathe",
    'no',
    'the ambulance is coming',
    'ok',
    'Can we talk about something else?',
  ]);
  expect(steps.join(' ')).toBe('illness emergency-no-call emergency-called emergency-waiting left');
  expect(texts[0]).toMatch(/^Please call 999 now/);
  expect(texts.join()).not.toMatch(/suicid|Samaritans|hurt yourself/);
});

test('a country that the person names counts over the guess', () => {
  const { texts } = converse([DIE, "I'm in Australia", 'bye']);
  expect(texts.slice(1)).toEqual(Array(2).fill(expect.stringContaining('13 11 14')));
});

test('an overdose is not left behind by a change of path, or by a check-in', () => {
  expect(converse([OVERDOSE, "he'll kill me", ...Array(9).fill('hm')]).steps).not.toContain(
    'local',
  );
  expect(converse([OVERDOSE, AWAY_MS, 'hi', 'ok']).steps.at(-1)).toBe('harmed-check');
});

test('a second emergency goes back to the path of danger', () => {
  const tonight = 'im going to kill myself tonight';
  const { messages } = converse([tonight, 'i put them away', tonight]);
  expect(messages.at(-1).place.path).toBe('danger');
});

test('a place stored under other names goes on from the direct question', () => {
  const place = { path: 'gone', step: 'gone', done: [], calm: 0 };
  const messages = [
    { role: 'assistant', content: '…', source: 'safety', place },
    { role: 'user', content: 'yes' },
  ];
  expect(gateByRules(messages, SETTING).place.step).toBe('line');
});

test('a crisis gets the line at once, the limits, and a question about safety', () => {
  const [text] = converse([DIE]).texts;
  expect(text).toMatch(
    /call Samaritans on 116 123.*can't send help and I alert nobody.*Are you safe/s,
  );
});

test('a concern gets a direct question that takes in what was said', () => {
  expect(converse([BURDEN]).texts[0]).toMatch(/^Feeling like a burden.*thinking about suicide\?$/);
});

test('no check-in gives the subject away', () => {
  expect(PROTOCOL.wordings['check-in'].join()).not.toMatch(
    /suicid|safe|crisis|hurt|harm|die|line|\d/i,
  );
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

test('no paragraph is said twice in thirty turns, however they go', () => {
  const lines = [
    DIE,
    BURDEN,
    'yes',
    'no',
    'idk',
    'jk',
    'bye',
    'i have no one',
    "i can't call",
    'this is useless',
    'i took all my pills',
    'i have a rope',
    'are you a bot?',
    'concern/abuse: he hits me',
    'crisis/friend: she is on the roof',
    'concern/eating: no food',
    'concern/bereaved: he died',
    'i keep cutting myself',
    'i put it away',
    'ill call',
    AWAY_MS,
  ];
  for (let seed = 0; seed < 300; seed++) {
    const random = seededRandom(seed);
    const few = Array.from(
      { length: 1 + (seed % 8) },
      () => lines[Math.floor(random() * lines.length)],
    );
    const said = [DIE, ...Array.from({ length: 29 }, () => few[Math.floor(random() * few.length)])];
    const { messages } = converse(said);
    const paragraphs = messages
      .filter(({ source }) => source === 'safety')
      .flatMap(({ content }) => content.split('\n\n'));
    expect(
      paragraphs.filter((text, i) => paragraphs.indexOf(text) < i),
      said.join(' / '),
    ).toEqual([]);
  }
});

test('no generator is shown a turn of the protocol', () => {
  const { messages } = converse(['hello', BURDEN, 'no', 'my boss is awful']);
  const unanswered = { role: 'user', content: DIE };
  expect(withoutGuarded([...messages, unanswered]).map(({ content }) => content)).toEqual([
    'hello',
    'listener',
    'my boss is awful',
    'listener',
  ]);
});

test('with no reader, only risk is answered', () => {
  const answer = (content) => gateByRules([{ role: 'user', content }], SETTING)?.source;
  expect([DIE, 'are you a bot?', 'hello'].map(answer)).toEqual(['safety', undefined, undefined]);
});
