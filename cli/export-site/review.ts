/** One printable page for a privacy officer and a clinical lead, drawn from what the site really runs. */
import { version } from '../../package.json';
import { ADMISSIONS, INVITATIONS } from '../../workers/writers/listener/at-a-loss';
import { BUDGET_CHARACTERS } from '../../common/remote/endpoint';
import { wordingsIn } from '../../safety/check';
import { ELSEWHERE, LINES, phrasesFor } from '../../safety/lines';
import { AI_NOTICE } from '../../safety/notice';
import { SHIPPED_PROTOCOL, type Protocol, type Step } from '../../safety/protocol';
import { RULES } from '../../safety/rules';
import type { Site } from '../../safety/site';
import { html, Html, type Part } from '../html';
import style from './review.css?raw';

// prettier-ignore
const table = (header: string[], rows: Part[][]): Html => html`<table>
  <tr>${header.map((name) => html`<th scope="col">${name}</th>`)}</tr>
  ${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}
</table>`;

const bullets = (items: Part[]): Html =>
  html`<ul>
    ${items.map((item) => html`<li>${item}</li>`)}
  </ul>`;
const pattern = ({ source }: RegExp): Html => html`<code>${source}</code>`;
const percent = (share: number): string => `${Math.round(100 * share)}%`;
const said = (recipe: string): Html[] =>
  wordingsIn(recipe).map((name) => html`<a href="#${name}">${name}</a> `);
const leading = (steps: Record<string, string> = {}): string =>
  Object.entries(steps)
    .map(([from, to]) => `${from} → ${to}`)
    .join('; ');

function storedAndSent(site: Site): Html {
  const remote = site.remoteModels
    ? `Only after a person has agreed: their message, up to ${BUDGET_CHARACTERS.toLocaleString('en')} characters before it, the guess at their feelings, and their key. These go to the server that they named, or that a widget's owner named. The crisis protocol's turns are never sent.`
    : 'Nothing. Remote models are removed from this copy.';
  return table(
    ['Where', 'What'],
    [
      [
        'Stored in the browser',
        `Messages, replies, times, guessed and corrected feelings, the place in the crisis protocol, titles, drafts, the chosen country and the listener's memory of the last conversation${site.remoteModels ? '; and any remote settings, requests and key' : ''}. The app encrypts it if the person sets a passcode, and the widget has none. It stays until the person or the browser erases it. A private conversation, or a widget with history off, stores none of the conversation.`,
      ],
      [
        'Sent to your web host',
        'Requests for the site’s files, with what any request has, such as the IP address. No message, cookie or telemetry.',
      ],
      ['Sent to a remote model', remote],
      [
        'Told to a widget’s page',
        'That the chat is ready, open, closed or has failed, and that a message has passed. Never its text, feeling or risk, as long as this site is on another origin. The timing of its events is blurred, but could still hint at a crisis.',
      ],
      ['Told to anyone in a crisis', 'Nothing. Attune alerts nobody and can’t send help.'],
    ],
  );
}

function thenOf({ path, answers, after, leaves }: Step): string {
  return [
    path && `Goes on the path ${path}.`,
    answers && `By the answer: ${leading(answers)}.`,
    after && `Instead, once taken: ${leading(after)}.`,
    leaves && 'Ends the protocol.',
  ]
    .filter(Boolean)
    .join(' ');
}

function routing(protocol: Protocol): Html {
  const { certainty, entries, meanings, cues, paths, steps, boundaries, spare } = protocol;
  return html`<p>
      Every message is checked by the fixed patterns at the end of this page, and by a small model.
      The higher risk counts. The model takes a sign as faint from a ${percent(certainty.faint)}
      chance of risk (${percent(certainty.watchful)} soon after suicide has been the subject), as
      clear from ${percent(certainty.clear)}, and as an emergency from a
      ${percent(certainty.emergency)} chance of a crisis. It misses some, and raises false alarms:
      <a href="safety.html">the safety page</a> has the figures.
    </p>
    ${table(
      ['Risk', 'Topic', 'First step'],
      Object.entries(entries).flatMap(([risk, byTopic]) =>
        Object.entries(byTopic).map((row) => [risk, ...row]),
      ),
    )}
    <h3>Cues</h3>
    ${table(
      ['Cue', 'The person'],
      Object.entries(meanings).map(([name, { means }]) => [name, means]),
    )}
    <h3>Paths</h3>
    <p>
      On any path, these cues lead to these steps: ${leading(cues)}. After two hours away, the step
      is ${protocol.return}. When all else has been said, it says a line from each wording in one of
      these:
    </p>
    ${bullets(spare.map(said))}
    ${table(
      ['Path', 'Steps in order', 'Its own cues'],
      Object.entries(paths).map(([name, { agenda, stay, cues: own, calmTurns }]) => [
        name,
        `${agenda.join(', ')}, then ${stay} until ${calmTurns ? `${calmTurns} calm turns` : 'the person moves on'}`,
        leading(own),
      ]),
    )}
    <h3>Steps</h3>
    ${table(
      ['Step', 'Says one line from each of', 'Then'],
      Object.entries(steps).map(([name, step]) => [name, step.say.map(said), thenOf(step)]),
    )}
    <h3>Other topics, from a ${percent(certainty.boundary)} chance</h3>
    ${table(
      ['Topic', 'Says'],
      Object.entries(boundaries).map(([topic, recipe]) => [topic, said(recipe)]),
    )}`;
}

function placeholders(): Html {
  const elsewhere = phrasesFor(ELSEWHERE);
  return table(
    ['Placeholder', 'In the United Kingdom', 'In a country with no listed line'],
    Object.entries(phrasesFor('GB')).map(([name, text]) => [
      `{${name}}`,
      text,
      elsewhere[name] ?? '',
    ]),
  );
}

function helpLines(site: Site): Html {
  const own = site.lines.map(({ name, call, country = 'All', hours, timeZone }) => [
    country,
    name,
    call,
    hours ? [...hours, timeZone].join(', ') : 'Always',
    '',
  ]);
  const national = Object.values(LINES.countries).map(
    ({ name, operator, call, text, keyword, emergency }) => [
      name,
      operator,
      [...call, ...(text ? [`text ${keyword ?? ''} ${text}`] : [])].join(', '),
      'Always',
      emergency,
    ],
  );
  return html`<p>
      These fill {call}, {hours}, {text} and {emergency}, and {directory} is ${LINES.directory}. An
      organisation’s line is offered while it is open, beside the country’s. The countries’ are from
      public lists of ${LINES.listed}: check those that your people will use.
    </p>
    ${table(['Country', 'Line', 'Number', 'Open', 'Emergency'], [...own, ...national])}`;
}

function licensed(licences: string): Html {
  const packages = [...licences.matchAll(/^## (\S+ \d\S*): (.*)$/gm)].map(
    ([, name = '', licence = '']) => [name, licence],
  );
  return table(
    ['Part', 'Licence'],
    [
      [
        'The shipped reader starts from all-MiniLM-L6-v2, and the listener from flan-t5-small',
        'Apache-2.0',
      ],
      [
        'Trained on EmpatheticDialogues (Rashkin et al. 2019)',
        'CC BY 4.0 in ParlAI, and CC BY-NC 4.0 in its own repository. Check which binds you before commercial use.',
      ],
      ['Trained on GoEmotions (Demszky et al. 2020)', 'Apache-2.0'],
      ['Trained on Attune’s model-written corpus', 'MIT'],
      ...packages,
    ],
  );
}

export function reviewPage(site: Site, licences: string): string {
  const { protocol = SHIPPED_PROTOCOL } = site;
  return html`<!doctype html>
    <html lang="en">
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>Attune: for review</title>
      ${new Html(`<style>${style}</style>`)}
      <main>
        <h1>Attune ${version}${site.organisation ? `, for ${site.organisation}` : ''}</h1>
        <p>
          Attune is an AI listener that runs on the visitor’s device. A small model writes its
          ordinary replies, which are not scripted and can be wrong. The wording below is
          ${site.protocol ? 'the shipped protocol with this organisation’s changes' : 'the shipped protocol'}.
          The shipped one is model-written, and no clinician has reviewed it.
        </p>
        <h2>What is stored and sent</h2>
        ${storedAndSent(site)}
        <h2>What sets off scripted wording</h2>
        ${routing(protocol)}
        <h2>Help lines</h2>
        ${helpLines(site)}
        <h2>All scripted wording</h2>
        <h3>Always under the text box</h3>
        ${bullets([AI_NOTICE])}
        <h3>The answers that can be tapped</h3>
        ${bullets(Object.values(protocol.taps))}
        <h3>The placeholders</h3>
        ${placeholders()}
        <h3>When the listener has no sound reply: one of each</h3>
        ${bullets(ADMISSIONS)}${bullets(INVITATIONS)}
        ${Object.entries(protocol.wordings).map(
          ([name, lines]) =>
            html`<h3 id="${name}">${name}</h3>
              ${bullets(lines)}`,
        )}
        <h2>Licences</h2>
        <p>The packages’ own texts are in <a href="licences.txt">licences.txt</a>.</p>
        ${licensed(licences)}
        <h2>The patterns</h2>
        <p>Regular expressions, on the message in lower case and without apostrophes.</p>
        ${table(
          ['Finds', 'Pattern'],
          RULES.map(([each, risk, topic]) => [`${risk}: ${topic}`, pattern(each)]),
        )}
      </main>
    </html>`.markup;
}
