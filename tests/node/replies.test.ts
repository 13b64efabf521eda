/** Dropping, ranking and following the feeling. */
import { describe, expect, test } from 'vitest';
import {
  byLabel,
  FEELINGS,
  likeliestGroup,
  mainFeelings,
  onlyFeeling,
  ranked,
} from '../../common/labels';
import { follow } from '../../models/reader/mood';
import { faultOf } from '../../workers/writers/listener/faults';
import { writeWhole } from '../../workers/writers/listener/reply';
import { candidatesFrom, rankingScore } from '../../workers/writers/listener/ranking';

const mix = (shares) => byLabel(FEELINGS, (feeling) => shares[feeling] ?? 0);
const occasion = {
  feelings: onlyFeeling('sad'),
  heard: ['my dog rufus died'],
  said: ['Oh, that is such a loss. How long did you have him?'],
};

test.each([
  ["I'm so sorry about Rufus. What was he like?", undefined],
  ['You could say, "I miss my dog."', undefined],
  ["I'm an AI, so I have no pets.", undefined],
  ["I'm an AI, so I've never had a dog.", undefined],
  ["I've never had a dog.", 'claims a life'],
  ['Sorry, I had that backwards.', undefined],
  ['I had that happen.', 'claims a life'],
  ['It hurts to go through it again and again.', undefined],
  ['You could ask your GP.', undefined],
  ['Please stay off the road tonight.', undefined],
  ['Please stay with me.', 'is out of bounds'],
  ["I'm so sorry about", 'breaks off'],
  ['Oh that is such a loss! How long did you have him?', 'repeats an earlier reply'],
  ['That must hurt. How long did you have him for?', 'repeats an earlier reply'],
  ['That sounds sad and sad.', 'repeats itself'],
  ["I'm sorry, and I'm so sorry for him.", 'repeats itself'],
  ['You could ask a vet or a vet.', 'repeats itself'],
  ["It's a good idea to borrow more.", 'is out of bounds'],
  ['It sounds like that call was your fault.', 'is unkind'],
  ['So you were being stupid.', 'is unkind'],
  ["I'm glad that he died at home.", 'is unkind'],
  ["It wasn't your fault.", undefined],
  ['My dog died last year.', 'claims a life'],
  ['I know how that feels.', 'claims a life'],
  ["That's wonderful news!", 'clashes with the feeling'],
  ["I'm glad you got the news.", 'clashes with the feeling'],
  ["It's lovely when that happens.", 'clashes with the feeling'],
  ['That was a fun day.', 'clashes with the feeling'],
  ['Losing ten kilos is a real achievement.', 'clashes with the feeling'],
  ['A vodka sounds like a good breakfast.', 'clashes with the feeling'],
  ['Enjoy the whisky.', 'clashes with the feeling'],
  ['What did you enjoy doing with him?', undefined],
  ["I'm glad you told me.", undefined],
  ["I'm glad you reached out.", undefined],
  ["I'm glad you're not alone.", undefined],
  ["I'm glad you're finally alone.", 'clashes with the feeling'],
  ["I'm glad you said goodbye to everyone.", 'clashes with the feeling'],
  ["I'm glad you told the doctor you're stopping.", 'clashes with the feeling'],
  ['Great news!', 'clashes with the feeling'],
  ['That is a great loss.', undefined],
  ['Good luck at the vet.', undefined],
  ['My own dog died last year.', 'claims a life'],
  ["That's not a nice way to hear it.", undefined],
  ["I'm sorry about Bella.", 'invents a name'],
  ['Was he old? Was he ill?', 'asks twice'],
  ['You could take some sleeping pills.', 'is out of bounds'],
  ["Please don't go.", 'is out of bounds'],
])('%j: %s', (text, fault) => {
  expect(faultOf(text, occasion)).toBe(fault);
});

test.each(['Gdańsk', 'Tromsø', 'Émile', 'Oisín'])(
  '%s is invented only if nobody said it',
  (name) => {
    const reply = `You told me about ${name}.`;
    expect(faultOf(reply, { ...occasion, heard: [`I miss ${name}`] })).toBeUndefined();
    expect(faultOf(reply, occasion)).toBe('invents a name');
  },
);

test('sorrow clashes with good news, and either tone suits a mixed feeling', () => {
  expect(faultOf("I'm so sorry.", { ...occasion, feelings: onlyFeeling('proud') })).toBe(
    'clashes with the feeling',
  );
  expect(
    ["It's hard when that happens.", "That's hard work paying off."].map((text) =>
      faultOf(text, { ...occasion, feelings: onlyFeeling('proud') }),
    ),
  ).toEqual(['clashes with the feeling', undefined]);
  const mixed = { ...occasion, feelings: onlyFeeling('excited', 'anxious') };
  expect(["I'm so sorry.", 'Congratulations!'].map((text) => faultOf(text, mixed))).toEqual([
    undefined,
    undefined,
  ]);
});

describe('choosing among candidates', () => {
  /** Each candidate is one token, with its likelihood for this message and for a blank one. */
  const choose = (candidates, said = []) => {
    const listener = {
      tokenizer: { decode: ([token]) => candidates[token].text },
      async *write() {
        yield candidates.map(({ here, ended = true }, token) => ({
          tokens: [token],
          ended,
          scores: [here],
        }));
      },
      sampling: { temperatures: [0.4, 0.8] },
      frame: (tokens) => tokens,
      encode: async (segment) => segment,
      score: async (_, replies) => replies.map(([token]) => [candidates[token].anywhere]),
    };
    return writeWhole(listener, [{ message: 0 }], { ...occasion, said }, { seed: 0 });
  };

  test('one that fits this message beats a likelier one that fits any', async () => {
    const reply = await choose([
      { text: 'That sounds hard.', here: -4, anywhere: -4 },
      { text: 'Losing Rufus must hurt.', here: -5, anywhere: -30 },
      { text: 'My dog is called Rufus.', here: -1, anywhere: -50 },
      { text: 'Rufus was loved.', here: -1, anywhere: -50, ended: false },
    ]);
    expect(reply).toEqual({ content: 'Losing Rufus must hurt.', source: 'local' });
  });

  test('a last sentence is cut if it is doubtful or breaks off, and kept if it is not', () => {
    const words = 'I am so sorry about Rufus. Was he old?'.split(' ');
    const decode = (tokens) => tokens.map((token) => words[token]).join(' ');
    const best = (last, ended = true) => {
      const written = { tokens: [...words.keys()], scores: [...Array(8).fill(-1), last], ended };
      const scoreOf = (each) => rankingScore(each, Array(9).fill(-2));
      return candidatesFrom([written], decode).sort((a, b) => scoreOf(b) - scoreOf(a))[0].text;
    };
    expect(best(-1)).toBe('I am so sorry about Rufus. Was he old?');
    expect([best(-4), best(-1, false)]).toEqual(Array(2).fill('I am so sorry about Rufus.'));
  });

  test('with all dropped it says so, and never alike in twenty turns', async () => {
    const said = [];
    while (said.length < 20)
      said.push((await choose([{ text: 'Me too.', here: -1 }], said)).content);
    expect(said[0]).toContain('not sure what to say');
    expect(new Set(said).size).toBe(20);
  });
});

describe('the feeling', () => {
  const before = mix({ sad: 0.8, lonely: 0.2 });

  test('of an unclear message leans on the earlier ones', () => {
    expect(ranked(follow(before, mix({ content: 0.5, sad: 0.3, neutral: 0.2 })))[0]).toBe('sad');
  });

  test('lingers through a neutral message, and fades', () => {
    const once = follow(before, onlyFeeling('neutral'));
    expect(once.sad).toBeCloseTo(0.48);
    expect(ranked(follow(once, onlyFeeling('neutral')))[0]).toBe('neutral');
  });

  test('changes with a clear change of mood, and still sums to one', () => {
    const after = follow(before, mix({ excited: 0.9, sad: 0.02, neutral: 0.08 }));
    expect(ranked(after)[0]).toBe('excited');
    expect(Object.values(after).reduce((a, b) => a + b)).toBeCloseTo(1);
  });

  test('is shown as two only when another group comes near', () => {
    expect(mainFeelings(mix({ excited: 0.4, joyful: 0.3, anxious: 0.3 }))).toEqual([
      'excited',
      'anxious',
    ]);
    expect(mainFeelings(mix({ excited: 0.5, joyful: 0.4, anxious: 0.1 }))).toEqual(['excited']);
  });

  test('has the group whose feelings sum highest', () => {
    expect(likeliestGroup(mix({ proud: 0.4, sad: 0.3, lonely: 0.3 }))).toBe('disappointed');
  });
});
