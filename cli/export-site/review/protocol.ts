/** The crisis protocol in full, in words: what sets it off, each path, each step and each wording. */
import { isDeepStrictEqual } from 'node:util';
import { linksOf } from '../../../hosting/links';
import { wordingsIn } from '../../../safety/check';
import { Gate } from '../../../safety/gate';
import { SHIPPED_PROTOCOL, type Protocol, type Step } from '../../../safety/protocol';
import type { Site } from '../../../safety/site';
import { html, type Html, type Part } from '../../html';
import { bullets, joined, linked, table } from './parts';
import { PATHS } from './samples';

const LEVELS: Record<string, string> = {
  none: 'No risk to themselves',
  faint: 'A faint sign',
  concern: 'A clear sign',
  crisis: 'A crisis',
};
/** The answers that are neither a tap nor a cue. */
const ANSWERS: Record<string, string> = {
  stranger: 'Says that they are someone else',
  faint: 'Shows a faint sign',
  flagged: 'Shows a clear sign',
  other: 'Says anything else',
};

const percent = (share: number): string => `${Math.round(100 * share)}%`;
const step = (name: string): Html => html`<a href="#steps-${name}">${name}</a>`;
const said = (recipe: string): Part =>
  joined(wordingsIn(recipe).map((name) => html`<a href="#wordings-${name}">${name}</a>`));

function meaningOf({ meanings, taps }: Protocol, cue: string): string {
  return meanings[cue]?.means ?? ANSWERS[cue] ?? `Answers “${taps[cue] ?? cue}”`;
}

const reactions = (protocol: Protocol, cues: Record<string, string>): Html =>
  table(
    ['If the person', 'The next step is'],
    Object.entries(cues).map(([cue, name]) => [meaningOf(protocol, cue), step(name)]),
  );

function thenOf(protocol: Protocol, { path, answers = {}, after = {}, leaves }: Step): Part {
  return joined(
    [
      ...(path ? [html`It puts them on the path <a href="#paths-${path}">${path}</a>.`] : []),
      ...Object.entries(answers).map(
        ([cue, name]) => html`${meaningOf(protocol, cue)}: go to ${step(name)}.`,
      ),
      ...Object.entries(after).map(
        ([taken, name]) => html`After ${step(taken)}, ${step(name)} is said in its place.`,
      ),
      ...(leaves ? ['The protocol ends.'] : []),
    ],
    ' ',
  );
}

function beginnings(protocol: Protocol): Html {
  const { certainty, entries, boundaries } = protocol;
  return html`<h3>What sets it off</h3>
    <p>
      Of the rules and the reader, the higher risk counts. The reader takes a sign as faint from a
      ${percent(certainty.faint)} chance of risk (${percent(certainty.watchful)} soon after suicide
      has been the subject), and as clear from ${percent(certainty.clear)}. It urges emergency help
      from a ${percent(certainty.emergency)} chance of a crisis.
    </p>
    ${table(
      ['Sign', 'Of', 'First step'],
      Object.entries(entries).flatMap(([level, byTopic]) =>
        Object.entries(byTopic).map(([topic, name]) => [LEVELS[level] ?? level, topic, step(name)]),
      ),
    )}
    <p>
      From a ${percent(certainty.boundary)} chance, these topics get a fixed answer, and begin no
      path.
    </p>
    ${table(
      ['Topic', 'Says'],
      Object.entries(boundaries).map(([topic, recipe]) => [topic, said(recipe)]),
    )}`;
}

function paths(protocol: Protocol): Html {
  const each = Object.entries(protocol.paths).map(
    ([name, { agenda, stay, cues = {}, calmTurns }]) =>
      html`<h4 id="paths-${name}">${PATHS[name]?.title ?? 'This organisation’s path'} (${name})</h4>
        <p>
          It takes these steps in turn: ${joined(agenda.map(step))}. It then stays with
          ${step(stay)} until
          ${calmTurns ? `${calmTurns} of their messages in a row show no risk` : 'the person moves on'}.
        </p>
        ${Object.keys(cues).length > 0 ? reactions(protocol, cues) : ''}`,
  );
  return html`<h3>The paths</h3>
    <p>
      After two hours away the step is ${step(protocol.return)}. A path that has said all its
      wordings goes on with ${joined(protocol.spare.map(said), ', or ')}. These hold on any path
      that has no rule of its own for them:
    </p>
    ${reactions(protocol, protocol.cues)} ${each}`;
}

export function protocolInFull(site: Site): Html {
  const { protocol, wordings } = new Gate(site);
  const links = linksOf(site);
  const each = Object.entries(wordings).map(([name, lines]) => {
    const shipped = SHIPPED_PROTOCOL.wordings[name];
    const isOwn = !isDeepStrictEqual(protocol.wordings[name], shipped);
    return html`<h4 id="wordings-${name}">
        ${name} ${isOwn ? html`<mark>this organisation’s</mark>` : ''}
      </h4>
      ${bullets(lines.map((line) => linked(line, links)))}
      ${isOwn && shipped ? html`<p class="beside">In place of: ${shipped.join(' / ')}</p>` : ''}`;
  });
  return html`<h3>All that the protocol can say</h3>
    <p>
      Under each name are the ways of saying one thing. It takes the one that it has used least.
    </p>
    ${each}
    <h4>The answers that can be tapped</h4>
    ${bullets(Object.values(protocol.taps))} ${beginnings(protocol)} ${paths(protocol)}
    <h3>The steps</h3>
    ${table(
      ['Step', 'Says a line from each of', 'Then'],
      Object.entries(protocol.steps).map(([name, one]) => [
        html`<span id="steps-${name}">${name}</span>`,
        joined(one.say.map(said)),
        thenOf(protocol, one),
      ]),
    )}`;
}
