/** The safety page is made from docs/safety.md, so a change there must not empty a part of it. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LINES, smsLink, telLink } from '../../safety/lines';
import { fillSafetyPage, HEADLINES } from '../../scripts/vite/safety-page';

const page = fillSafetyPage(readFileSync('safety.html', 'utf8'));

test('every slot is filled, and each headline figure is found in the doc', () => {
  expect(page).not.toContain('<!--');
  expect(page).toMatch(/What it can’t do<\/h2>\s*<ul>[^]*No clinician has reviewed/);
  for (const [, meaning] of HEADLINES)
    expect(page).toMatch(new RegExp(`>\\d+ <small>in 100</small></strong> ${meaning}`));
  // The account of whole conversations follows the figures.
  expect(page).toMatch(/class="figures">.*<\/ul><p>/);
});

test('it links every line as the app does', () => {
  for (const line of Object.values(LINES.countries)) {
    const links = [...line.call, line.emergency]
      .map(telLink)
      .concat(line.text ? smsLink(line) : []);
    for (const link of links) expect(page).toContain(`href="${link}"`);
  }
});

test('it says nothing that is only for developers', () => {
  expect(page).not.toMatch(/npm |\.yaml/);
});
