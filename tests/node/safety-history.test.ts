/** Which earlier turns a writer and the reader are shown. */
import { describe, expect, test } from 'vitest';
import { Gate } from '../../safety/gate';
import { contextOf, forWriter } from '../../safety/history';
import { AWAY_MS } from '../../safety/notice';
import { converse, SETTING, TAPS } from './converse';

const gate = new Gate();
const FAINT = 'faint.suicide | i have nothing left';
const BURDEN = 'concern.suicide | i am such a burden';
const DIE = 'i want to die';

describe('a writer', () => {
  const shown = (lines, isOnDevice = true) =>
    forWriter(converse(lines).messages.slice(0, -1), {
      withholds: () => false,
      isMereAnswer: (text) => gate.isMereAnswer(text),
      isOnDevice,
    }).map(({ content }) => content);

  test('is shown no turn of the protocol', () => {
    expect(shown(['hello', BURDEN, 'no', 'my boss'])).toEqual(['hello', 'listener', 'my boss']);
    expect(shown([FAINT, TAPS.worse, 'yes', TAPS['move-on'], 'my boss'])).toEqual(['my boss']);
  });

  test('on the device gets a false alarm back, without the check or the tap', () => {
    const first = 'i have nothing left';
    expect(shown([FAINT, TAPS['all-right']])).toEqual([first]);
    expect(shown([FAINT, 'in the fridge', 'hi'])).toEqual([
      first,
      'in the fridge',
      'listener',
      'hi',
    ]);
  });

  test('elsewhere gets neither it nor the reply that may echo it', () => {
    expect(shown([FAINT, 'in the fridge', 'hi'], false)).toEqual(['in the fridge', 'hi']);
    const { steps } = converse([FAINT, TAPS['all-right']], { ...SETTING, isRemote: true });
    expect(steps).toEqual(['check', 'left']);
  });
});

test('the reader is shown the last two messages and the question, unless hours have passed', () => {
  const asked = (...lines) => contextOf(converse(lines).messages.slice(0, -1));
  expect(asked('one', 'two', 'three', 'four')).toEqual({ earlier: ['two', 'three'] });
  expect(asked(DIE, 'hm')).toEqual({ earlier: [DIE], question: 'Are you safe right now?' });
  expect(asked(DIE, TAPS.yes, TAPS.yes, TAPS.yes, 'so').earlier).toEqual([DIE]);
  expect(asked('one', AWAY_MS, 'two')).toEqual({ earlier: [] });
});
