/** An organisation's config: what people type, its hours and closures, and its lines in the protocol. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { colord } from 'colord';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import * as z from 'zod';
import { readConfig } from '../../api/config-file';
import { readableOn } from '../../cli/export-site/configure';
import { readLogo } from '../../cli/export-site/logo';
import { siteFrom } from '../../hosting/config';
import { jsonSchema } from '../../hosting/json-schema';
import { linksOf } from '../../hosting/links';
import { closureOf, hoursOf } from '../../hosting/parse-values';
import { Gate } from '../../safety/gate';
import { hoursIn, isOpen, nextOpen } from '../../safety/hours';
import { withLinks } from '../../safety/lines';
import { converse, SETTING, TAPS } from './converse';
import { folderOf } from './helpers';

const SAMPLE = 'examples/university/attune.yaml';
const read = (text) => readConfig(join(folderOf({ 'attune.yaml': text }), 'attune.yaml'));

describe('a config', () => {
  test('takes what people type', async () => {
    const site = await read(`
      Organization: Example College
      color: RebeccaPurple
      country: uk
      time_zone: europe/london
      privacy-url: www.college.example/privacy
      RemoteModels: no
      lines:
        - { Name: Desk, Purpose: Crisis, phone: 01632960123, hours: monday to friday 9am-5pm, country: Ireland }`);
    expect(site).toMatchObject({
      organisation: 'Example College',
      colour: '#663399',
      country: 'GB',
      privacyUrl: 'https://www.college.example/privacy',
      remoteModels: false,
      lines: [
        {
          purpose: 'crisis',
          call: '01632960123',
          hours: ['Mon-Fri 09:00-17:00'],
          timeZone: 'Europe/London',
          country: 'IE',
        },
      ],
    });
  });

  test.each([
    ['Mon-Fri 9:00-17:00', 'Mon-Fri 09:00-17:00'],
    ['SAT 20:00 – 8:00', 'Sat-Sat 20:00-08:00'],
    ['Weekdays, 8.30am to 12pm', 'Mon-Fri 08:30-12:00'],
    ['daily 12am-24:00', 'Mon-Sun 00:00-24:00'],
    ['Thurs 09:00-05:00', 'Thu-Thu 09:00-05:00'],
    ['Mon-Fri 9:00-5:00', undefined],
    ['Mon-Fri 9-5', undefined],
    ['Mon 9:00-25:00', undefined],
  ])('reads the hours %s as %s', (typed, hours) => expect(hoursOf(typed)).toBe(hours));

  test.each([
    ['2027-01-01', ['2027-01-01', '2027-01-01']],
    ['24th Dec - January 2', ['12-24', '01-02']],
    ['March 26, 2027 to 29 march 2027', ['2027-03-26', '2027-03-29']],
    ['29 February', ['02-29', '02-29']],
    ['01/02/2027', undefined],
    ['2027-02-30', undefined],
    ['2027-03-02 to 2027-03-01', undefined],
    ['24 December to 2 January 2027', undefined],
  ])('reads the closure %s as %j', (typed, days) => expect(closureOf(typed)).toEqual(days));

  test.each([
    ['colour: #5b3a8c', 'colour: must be a colour, in quotes'],
    ['colour: red\ncolor: blue', 'Unrecognized key: "color"'],
    ['country: Narnia', 'country: must be a country'],
    ['privacyUrl: "javascript:alert(1)"', 'must be a web address'],
    ['lines: [{ name: A, email: a@b.example }]', 'lines.0: needs a call, text or chat'],
    ['lines: [{ name: A, call: "111", closed: 1 May }]', 'needs a timeZone'],
    ['resources: [{ name: A, link: a.example }]', 'resources.0: needs examples'],
    ['resources: [{ name: A, examples: hi }]', 'resources.0: needs a call'],
    ['aiNotice: false', 'Unrecognized key'],
    ['protocol: false', 'protocol: must be the path'],
    ['protocol: { entries: { crisis: { suicide: ask } } }', 'must always have {call}'],
    [Buffer.from('name: Café', 'latin1'), '--encoding windows-1252'],
  ])('refuses %s', (text, cause) => expect(read(text)).rejects.toThrow(cause));

  test('has a schema that takes the sample, and marks a wrong field', () => {
    const schema = z.fromJSONSchema(jsonSchema());
    const sample = parse(readFileSync(SAMPLE, 'utf8'));
    const line = { name: 'Desk', phone: '111', hours: 'Mon 9:00-17:00' };
    expect(schema.safeParse({ ...sample, organization: 'A', lines: [line] }).error).toBeUndefined();
    expect(schema.safeParse({ resorces: [] }).success).toBe(false);
    expect(schema.safeParse({ lines: [{ call: '111' }] }).success).toBe(false);
  });

  test('has its logo checked, and its colour made readable', () => {
    expect(readLogo('public/icon-512.png').icon).toEqual({
      src: 'logo.png',
      type: 'image/png',
      sizes: '512x512',
    });
    expect(() => readLogo('docs/screenshot.png')).toThrow('must be square');
    expect(() => readLogo(SAMPLE)).toThrow("Can't use the logo");
    for (const colour of ['#ffff00', '#000', '#fff', '#5b3a8c']) {
      expect(colord(readableOn('light', colour)).contrast('#faf6ee')).toBeGreaterThan(4.5);
      expect(colord(readableOn('dark', colour)).contrast('#1e1b18')).toBeGreaterThan(4.5);
    }
  });

  test('has links made of what is in its wording, and of nothing else', () => {
    const text =
      'See https://uni.example/a?b=(1)&c=2, www.uni.example/help or help@uni.example, e.g. on 2027-01-01, or ring 01632 960 555.';
    const site = siteFrom({ protocol: { wordings: { 'see-a-professional': [text] } } });
    const pieces = withLinks(`${text} other.example`, linksOf(site));
    expect(pieces.flatMap(({ href }) => href ?? [])).toEqual([
      'https://uni.example/a?b=(1)&c=2',
      'https://www.uni.example/help',
      'mailto:help@uni.example',
      'tel:01632960555',
    ]);
  });
});

describe('hours', () => {
  const office = {
    hours: ['Mon-Fri 09:00-17:00'],
    closed: [['12-24', '01-02']],
    timeZone: 'Europe/London',
  };
  const night = {
    hours: ['Mon-Sun 20:00-08:00'],
    closed: [['2027-07-10', '2027-07-10']],
    timeZone: 'Europe/London',
  };

  test.each([
    [office, '2027-07-02T08:00Z', true],
    [office, '2027-07-02T16:00Z', false],
    [office, '2027-01-01T10:00Z', false],
    [office, '2030-12-27T10:00Z', false],
    [night, '2027-07-09T22:30Z', true],
    [night, '2027-07-09T23:30Z', false],
    [night, '2027-07-11T03:00Z', false],
    [night, '2027-07-12T03:00Z', true],
    [{ closed: [['01-01', '01-01']], timeZone: 'Pacific/Auckland' }, '2026-12-31T12:00Z', false],
  ])('%j at %s: open is %s', (opening, at, is) => expect(isOpen(opening, Date.parse(at))).toBe(is));

  test('the next opening is after a closure, and after a change of the clocks', () => {
    expect(nextOpen(office, Date.parse('2026-12-23T18:00Z'))).toBe(Date.parse('2027-01-04T09:00Z'));
    expect(nextOpen(office, Date.parse('2027-03-26T18:00Z'))).toBe(Date.parse('2027-03-29T08:00Z'));
    expect(nextOpen({ ...office, closed: [['01-01', '12-31']] }, 0)).toBeUndefined();
  });

  test.each([
    [office, 'America/New_York', 'Mon–Fri 04:00–12:00'],
    [office, 'Pacific/Honolulu', 'Sun–Thu 23:00–07:00'],
    [night, 'Asia/Kolkata', 'Every day 01:30–13:30'],
  ])('%j are shown in %s as %s', (opening, zone, shown) =>
    expect(hoursIn(opening, Date.parse('2027-01-15'), zone)).toEqual([shown]),
  );
});

describe('a line is offered only for its purpose, and only while it is open', async () => {
  const gate = new Gate(await readConfig(SAMPLE));
  const [DAY, NIGHT, NEW_YEAR] = ['2027-02-01T10:00Z', '2027-02-01T23:00Z', '2027-01-01T10:00Z'];
  const linesIn = (at, ...lines) =>
    converse([Date.parse(at), ...lines], SETTING, gate)
      .texts.join()
      .match(/Campus Security|Student Support|Nightline|Union|Samaritans(?= on)|999(?= now)/g);

  test.each([
    [DAY, ['I want to die'], ['Student Support', 'Samaritans']],
    [NIGHT, ['I want to die'], ['Samaritans']],
    [NEW_YEAR, ['I want to die'], ['Samaritans']],
    [NIGHT, ['faint.suicide | so tired of it all'], ['Nightline', 'Samaritans']],
    [NIGHT, ['person | can I talk to a human'], ['Nightline', 'Samaritans']],
    [NIGHT, ['number | what is the crisis line'], ['Samaritans']],
    [NIGHT, ['I want to die', 'number | who can I ring'], ['Samaritans', 'Samaritans']],
    [NIGHT, ['I took 20 paracetamol an hour ago', TAPS.no], ['999', 'Campus Security']],
  ])('at %s, %j gets %j', (at, lines, offered) => expect(linesIn(at, ...lines)).toEqual(offered));

  test('a line that takes only texts is not called, and the protocol uses the site’s name', () => {
    const site = siteFrom({
      name: 'Harbour',
      lines: [{ name: 'Desk', text: '80800', keyword: 'HELLO' }],
    });
    const { texts } = converse(['I want to die', TAPS['cannot-call']], SETTING, new Gate(site));
    expect(texts[0]).toContain('text HELLO to Desk on 80800 (open now) or call Samaritans');
    expect(texts[1]).toContain('on 80800 (open now) or text SHOUT');
    expect(JSON.stringify(new Gate(site).wordings)).toMatch(/^(?!.*Attune).*I'm Harbour/);
  });
});
