/** `review.html`, for a clinical lead and a privacy officer: a summary to sign, samples, and all the wording. */
import { SCRIPT } from '../../../companion/script';
import { version } from '../../../package.json';
import { linksOf } from '../../../hosting/links';
import { ELSEWHERE, LINES, phrasesFor } from '../../../safety/lines';
import { aiNotice } from '../../../safety/notice';
import { afterEmergency, summaryOf } from '../../../safety/own-lines';
import { RULES } from '../../../safety/rules';
import { servicesOf, type Site } from '../../../safety/site';
import type { Dialogue } from '../../../workers/dialogue/dialogue';
import { ADMISSIONS, INVITATIONS } from '../../../workers/writers/listener/at-a-loss';
import { html, Html, type Part } from '../../html';
import { bullets, linked, table } from './parts';
import { protocolInFull } from './protocol';
import style from './review.css?raw';
import { samples } from './samples';
import { summary } from './summary';
import type { Manifests } from './weights';

/** What the review takes from the built site. */
interface Built extends Manifests {
  licences: string;
}

function resources(site: Site): Part {
  const described = servicesOf(site).filter(({ examples }) => examples);
  if (described.length === 0) return '';
  return html`<h3 id="resources">Resources</h3>
    <p>A message that is like one of the examples gets that card, once in a conversation.</p>
    ${table(
      ['Card', 'Examples'],
      described.map((each) => [
        linked(summaryOf(each), linksOf(site)),
        bullets(each.examples ?? []),
      ]),
    )}`;
}

function exercises(): Html {
  const each = Object.values(SCRIPT.exercises).map(({ title, offer, holds, steps }) => {
    const said = Object.values(steps).map(({ say = [], ask, more = [], hint }) => [
      [...say, ask, ...more].join(' '),
      hint ? html` <span class="beside">If they are stuck: ${hint}</span>` : '',
    ]);
    return html`<h4>${title}</h4>
      ${offer ? html`<p class="beside">Offered with: ${offer}</p>` : ''}
      ${bullets([...said, ...(holds ? [`If they talk on: ${holds}`] : [])])}`;
  });
  return html`<h3>The exercises</h3>
    <p>
      Each can be left at any step, and whatever is typed in one is checked for risk. Apart from
      {emergency}, a word in braces stands for the person’s own words.
    </p>
    ${each}`;
}

function otherWording({ name }: Site): Html {
  return html`<h3>Other fixed wording</h3>
    <h4>Always under the text box</h4>
    ${bullets([aiNotice(name)])}
    <h4>In an emergency, if the organisation has an open line for one</h4>
    ${bullets([afterEmergency('{reach that line}')])}
    <h4>When the listener has no sound reply: one of each</h4>
    ${bullets(ADMISSIONS)}${bullets(INVITATIONS)}
    <h4>On notes, the journal, resources and ways of listening</h4>
    ${bullets([...Object.values(SCRIPT.wordings), ...SCRIPT.thinking])}`;
}

function nationalLines({ country = 'GB' }: Site): Html {
  const [here, elsewhere] = [phrasesFor(country), phrasesFor(ELSEWHERE)];
  const lines = Object.values(LINES.countries).map(
    ({ name, operator, call, text, keyword, emergency }) => [
      name,
      operator,
      [...call, ...(text ? [`text ${keyword ?? ''} ${text}`] : [])].join(', '),
      emergency,
    ],
  );
  return html`<h3>The words in braces</h3>
    <p>An open line of the organisation’s goes ahead of the country’s in {call} and {text}.</p>
    ${table(
      ['Word', `In ${here.country ?? ''}`, 'In a country with no listed line'],
      Object.entries(here).map(([name, text]) => [`{${name}}`, text, elsewhere[name] ?? '']),
    )}
    <h3>The countries’ lines</h3>
    <p>These are from public lists of ${LINES.listed}. Check those that your people will use.</p>
    ${table(['Country', 'Line', 'Number', 'Emergency'], lines)}`;
}

function licensed(licences: string): Html {
  const packages = [...licences.matchAll(/^## (\S+ \d\S*): (.*)$/gm)].map(
    ([, name = '', licence = '']) => [name, licence],
  );
  return html`<h2>Licences</h2>
    <p>
      Attune’s own weights were trained on the first three. The packages’ texts are in
      <a href="licences.txt">licences.txt</a>.
    </p>
    ${table(
      ['Part', 'Licence'],
      [
        [
          'EmpatheticDialogues (Rashkin et al. 2019)',
          'CC BY 4.0 in ParlAI, and CC BY-NC 4.0 in its own repository. Check which binds you before commercial use.',
        ],
        ['GoEmotions (Demszky et al. 2020)', 'Apache-2.0'],
        ['Attune’s model-written corpus', 'MIT'],
        ...packages,
      ],
    )}`;
}

export async function reviewPage(
  dialogue: Dialogue,
  { licences, ...manifests }: Built,
): Promise<string> {
  const { site } = dialogue.directory;
  const { name, organisation } = site;
  const conversations = await samples(dialogue);
  const title = `${name ? `${name} (Attune ${version})` : `Attune ${version}`}${organisation ? `, for ${organisation}` : ''}`;
  return html`<!doctype html>
    <html lang="en">
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <meta name="robots" content="noindex" />
      <title>${title}: for review</title>
      ${new Html(`<style>${style}</style>`)}
      <main>
        <h1>${title}</h1>
        ${summary(site, manifests)} ${conversations}
        <section id="wording">
          <h2>The full wording</h2>
          ${resources(site)} ${protocolInFull(site)} ${exercises()} ${otherWording(site)}
          ${nationalLines(site)}
        </section>
        ${licensed(licences)}
        <details>
          <summary>For a programmer: the rules’ patterns</summary>
          <p>Regular expressions, on the message in lower case and without apostrophes.</p>
          ${table(
            ['Finds', 'Pattern'],
            RULES.map(([{ source }, risk, topic]) => [
              `${risk}: ${topic}`,
              html`<code>${source}</code>`,
            ]),
          )}
        </details>
      </main>
    </html>`.markup;
}
