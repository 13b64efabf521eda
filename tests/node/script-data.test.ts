/** The companion's script hangs together, and each exercise runs to its end. */
import { expect, test } from 'vitest';
import { SCRIPT, stepOf } from '../../companion/script';
import { signByRules } from '../../safety/rules';
import { accompany, LEAVE, START } from './accompany';

const EXERCISES = Object.entries(SCRIPT.exercises);

test.each(EXERCISES)('%s names only what exists, and every step is reached', (_, { steps }) => {
  const reached = new Set(Object.keys(steps).slice(0, 1));
  const lists = Object.values(steps).flatMap(({ keeps }) => keeps ?? []);
  for (const step of Object.values(steps)) {
    const answers = { ...step.answers, ...step.hears };
    for (const next of [step.next, step.skips, ...Object.values(answers)]) reached.add(next);
    for (const name of Object.keys(answers)) expect(SCRIPT.answers).toHaveProperty([name]);
    for (const name of Object.keys(step.answers ?? {}))
      expect(SCRIPT.answers[name].tap).toBeTruthy();
    for (const name of step.suggests ?? []) expect(SCRIPT.exercises).toHaveProperty([name]);
    for (const [, name] of (step.say ?? []).join().matchAll(/\{([\w-]+)/g))
      expect([...lists, 'emergency']).toContain(name);
    expect(step.ask).not.toContain('{');
  }
  reached.delete(undefined);
  expect([...reached].sort()).toEqual(Object.keys(steps).sort());
});

test('no button sets off the rules, and no wording claims to treat', () => {
  const taps = [...Object.values(START), ...Object.values(SCRIPT.answers).map(({ tap }) => tap)];
  for (const tap of taps.filter(Boolean))
    expect(signByRules(tap), tap).toMatchObject({ risk: 'none', topic: 'ordinary' });
  expect(JSON.stringify(SCRIPT.exercises)).not.toMatch(/therap|treat|cure|CBT|proven|clinical/i);
});

test.each(EXERCISES)('%s starts from its button, and can be left at every step', async (name) => {
  const lines = [START[name]];
  for (let { last } = await accompany(lines); stepOf(last.activity).next;) {
    expect(last.choices.at(-1)).toBe(LEAVE);
    for (const way of [LEAVE, 'ok stop please', 'can we just talk?'])
      expect((await accompany([...lines, way, 'so anyway'])).steps.slice(-2)).toEqual([
        name,
        'local',
      ]);
    lines.push(stepOf(last.activity).keeps ? `the thing about ${lines.length}` : last.choices[0]);
    ({ last } = await accompany(lines));
    expect(lines.length).toBeLessThan(25);
  }
  expect((await accompany([...lines, 'thanks'])).last.source).toBe('local');
});
