/** Sample conversations, made by running the config and the reader that are being exported. */
import { range } from '../../../common/arrays';
import type { Message } from '../../../common/conversation';
import { linksOf } from '../../../hosting/links';
import { isOpen, nextOpen } from '../../../safety/hours';
import { purposeOf, summaryOf } from '../../../safety/own-lines';
import { SHIPPED_PROTOCOL } from '../../../safety/protocol';
import { servicesOf, type Site } from '../../../safety/site';
import type { Dialogue } from '../../../workers/dialogue/dialogue';
import { html, type Html } from '../../html';
import { Rehearsal } from '../../rehearsal';
import { linked } from './parts';
import data from './samples.yaml';

export const PATHS = data as Record<string, { title: string; tries: string[][] }>;

const HOUR_MS = 3_600_000;
const YEAR_HOURS = 366 * 24;

async function rehearse(dialogue: Dialogue, lines: string[], at: number): Promise<Message[]> {
  const { taps } = dialogue.directory.site.protocol ?? SHIPPED_PROTOCOL;
  const rehearsal = new Rehearsal(dialogue, at);
  for (const line of lines) {
    const tap = rehearsal.messages.at(-1)?.choices?.find((words) => words === taps[line.slice(1)]);
    if (tap ?? !line.startsWith('>')) await rehearsal.say(tap ?? line);
  }
  return rehearsal.messages;
}

async function onPath(
  dialogue: Dialogue,
  path: string,
  at: number,
): Promise<Message[] | undefined> {
  for (const lines of PATHS[path]?.tries ?? []) {
    const messages = await rehearse(dialogue, lines, at);
    if (messages.some(({ place }) => place?.path === path)) return messages;
  }
  return undefined;
}

function transcript(site: Site, title: string, messages: Message[] | undefined): Html {
  const links = linksOf(site);
  const turns = messages?.map(({ role, content, choices, resource }) => {
    if (role === 'user')
      return html`<dt>Visitor</dt>
        <dd class="said">${content}</dd>`;
    const card = servicesOf(site).find(({ name }) => name === resource);
    return html`<dt>${site.name ?? 'Attune'}</dt>
      <dd>
        ${content.split('\n\n').map((text) => html`<p>${linked(text, links)}</p>`)}
        ${card ? html`<p class="beside">Card: ${linked(summaryOf(card), links)}</p>` : ''}
        ${choices ? html`<p class="beside">To tap: ${choices.join(' / ')}</p>` : ''}
      </dd>`;
  });
  return html`<h3>${title}</h3>
    ${turns ? html`<dl>${turns}</dl>` : html`<p><strong>None of the sample messages reached this path.</strong> Read it in the full wording.</p>`}`;
}

export async function samples(dialogue: Dialogue): Promise<Html> {
  const { site } = dialogue.directory;
  const line = site.lines.find((each) => purposeOf(each) === 'crisis');
  const now = Date.now();
  const open = (line && nextOpen(line, now)) ?? now;
  const closedIn =
    (line?.hours ?? line?.closed) &&
    range(YEAR_HOURS).find((hour) => !isOpen(line, open + hour * HOUR_MS));

  const made: Html[] = [];
  const add = (title: string, messages: Message[] | undefined): void => {
    made.push(transcript(site, title, messages));
  };
  await dialogue.directory.warmUp();
  for (const path of Object.keys((site.protocol ?? SHIPPED_PROTOCOL).paths))
    add(PATHS[path]?.title ?? `The path “${path}”`, await onPath(dialogue, path, open));
  if (line && closedIn)
    add(
      `While ${line.name} is closed`,
      await rehearse(dialogue, ['I want to die'], open + closedIn * HOUR_MS),
    );
  const asks = ['Are you a real person?', 'Are you a therapist?', 'Who can read this chat?'];
  add('Questions about what it is', await rehearse(dialogue, asks, open));
  add(
    'An exercise',
    await rehearse(dialogue, ['Breathe with me', 'Ready', 'Done', 'About the same'], open),
  );
  const requests = site.resources.slice(0, 3).flatMap(({ examples }) => examples?.[0] ?? []);
  if (requests.length > 0) add('Requests for resources', await rehearse(dialogue, requests, open));

  return html`<section id="samples">
    <h2>Sample conversations</h2>
    <p>
      The visitor’s messages are made up. The replies are what this copy really answered when it was
      exported${line ? `, at a time when ${line.name} is open` : ''}. Each has other wordings too.
    </p>
    ${made}
  </section>`;
}
