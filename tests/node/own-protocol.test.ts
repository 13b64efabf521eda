/** An organisation's files from the last release still work, and gain what is new. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readConfig } from '../../api/config-file';
import { Gate } from '../../safety/gate';
import { converse, SETTING, TAPS } from './converse';
import { folderOf } from './helpers';

const released = new Gate(await readConfig('tests/fixtures/released/attune.yaml'));
const walk = (...lines) => converse(lines, SETTING, released);

test('a whole copy of the released protocol keeps its own words', () => {
  expect(walk('are you a therapist?').texts[0]).toContain('Student Support can book you');
});

test.each([
  [['I took 20 paracetamol an hour ago', TAPS.helped], 'harmed help-coming'],
  [['i want to die', "I have chest pain and can't breathe"], 'line illness'],
  [['faint.suicide | i have nothing left', TAPS['all-right']], 'check local'],
  [['im going to kill myself tonight', 'number | which'], 'danger emergency-number'],
  [['i took all my pills', ...Array(3).fill(TAPS.mistake)], 'harmed harmed-check ask left'],
])('under it, %j goes %s', (lines, steps) => {
  expect(walk(...lines).steps.join(' ')).toBe(steps);
});

test("a whole copy of today's protocol changes nothing", async () => {
  const protocol = readFileSync('safety/protocol.yaml');
  const folder = folderOf({ 'attune.yaml': 'protocol: own.yaml', 'own.yaml': protocol });
  const site = await readConfig(join(folder, 'attune.yaml'));
  expect(site.protocol).toMatchObject(new Gate().protocol);
});

test('a fault is named by its place in the file', async () => {
  const folder = folderOf({ 'attune.yaml': 'lines: [{ name: Desk, call: 5 }]' });
  await expect(readConfig(join(folder, 'attune.yaml'))).rejects.toThrow('lines.0.call: must be');
});
