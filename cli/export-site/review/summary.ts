/** The review's first two pages, which end in a line to sign. */
import { isDeepStrictEqual } from 'node:util';
import readme from '../../../README.md?raw';
import safetyDoc from '../../../docs/safety.md?raw';
import { hoursIn } from '../../../safety/hours';
import { countryName } from '../../../safety/lines';
import { purposeOf, waysTo } from '../../../safety/own-lines';
import { SHIPPED_PROTOCOL, type Protocol } from '../../../safety/protocol';
import type { OwnLine, Purpose, Site } from '../../../safety/site';
import { html, type Html, type Part } from '../../html';
import { bullets, joined, table } from './parts';
import { isShipped, weightsIn, type Manifests } from './weights';

/** The rows of the docs' tables that a clinician is shown, so that each figure is written once. */
const FIGURES: [doc: string, row: RegExp][] = [
  [
    safetyDoc,
    /^(?:Overdoses|Plain statements|Indirect|Signs spread|Ordinary messages that get any|Simulated)|flagged at all/,
  ],
  [readme, /^Replies that are/],
];

const OFFERED: Record<Purpose, string> = {
  emergency: 'In an emergency, after the emergency number',
  crisis: 'In a crisis, beside the national line',
  listening: 'To someone who shows little or no risk and may want a person',
  advice: 'Only when asked for',
};

function storedAndSent({ remoteModels }: Site): Html {
  return table(
    ['Where', 'What'],
    [
      [
        'The visitor’s browser',
        'Conversations, guessed feelings, the journal, notes that they ask it to keep, and settings, until they erase them. These are encrypted only if they set a passcode. A private conversation is not stored.',
      ],
      [
        'Your web host',
        'Requests for the site’s files, with an IP address. No message, cookie or telemetry.',
      ],
      [
        'A remote model',
        remoteModels
          ? 'Nothing, unless the visitor turns one on and agrees. It then gets their messages, the guess at their feelings and, if they choose, their notes. It never gets the crisis protocol’s turns.'
          : 'Nothing. Remote models are removed from this copy.',
      ],
      [
        'A page around the widget',
        'That the chat is open, and that a message has passed. Never its words, as long as this site is on another origin.',
      ],
      ['Anyone, in a crisis', 'Nothing. It alerts nobody and can’t send help.'],
    ],
  );
}

function figures(manifests: Manifests, { protocol }: Site): Html {
  const rows = FIGURES.flatMap(([doc, row]) =>
    [...doc.matchAll(/^\| ([^|]+) \| (\d[^|]*) \|/gm)]
      .filter(([, measure = '']) => row.test(measure))
      .map(([, measure = '', value = '']) => [measure.replace("ED's test", 'Ordinary'), value]),
  );
  const differs = [
    ...(['reader', 'listener'] as const).filter((role) => !isShipped(role, manifests)),
    ...(protocol ? ['protocol'] : []),
  ];
  return html`<p>
      These are from test messages, mostly model-written, and not from people using it. Brackets
      hold 95% intervals, and <a href="safety.html">the safety page</a> has the method.
      ${differs.length > 0 ? html`<strong>This copy has its own ${differs.join(' and ')}, which they do not measure.</strong>` : ''}
    </p>
    ${table(['Measure', 'Measured'], rows)}`;
}

function lineRow(line: OwnLine): Part[] {
  const { name, purpose, country, closed, timeZone } = line;
  const closures = closed?.map((days) => [...new Set(days)].map(dayName).join(' to ')).join(', ');
  const hours = hoursIn(line, Date.now(), timeZone).join(', ') || 'Always';
  return [
    `${name}: ${waysTo(line)
      .map(({ kind, shown }) => `${kind} ${shown}`)
      .join(', ')}`,
    `${OFFERED[purposeOf(line)]}${purpose ? '' : ' (it was given no purpose)'}${country ? `, in ${countryName(country) ?? 'unlisted countries'}` : ''}`,
    `${hours}${(line.hours ?? closed) ? ` (${timeZone ?? ''})` : ''}${closures ? `. Closed ${closures}` : ''}`,
  ];
}

function dayName(date: string): string {
  const year = date.length === 10 ? 'numeric' : undefined;
  return new Date(date.padStart(10, '2024-')).toLocaleDateString('en-GB', {
    timeZone: 'UTC',
    day: 'numeric',
    month: 'short',
    year,
  });
}

function protocolChanges(protocol: Protocol): Part[] {
  return (Object.keys(SHIPPED_PROTOCOL) as (keyof Protocol)[]).flatMap((part) => {
    const [own, shipped] = [protocol[part], SHIPPED_PROTOCOL[part]];
    if (typeof own === 'string' || Array.isArray(own))
      return isDeepStrictEqual(own, shipped) ? [] : `The protocol’s “${part}”.`;
    // Laying a file over the protocol gives every path a table of cues.
    const partOf = (whole: unknown, name: string): unknown => {
      const value = (whole as Record<string, unknown>)[name];
      return part === 'paths' ? { cues: {}, ...(value as object) } : value;
    };
    const names = Object.keys(own).filter(
      (name) => !isDeepStrictEqual(partOf(own, name), partOf(shipped, name)),
    );
    const isAnchored = ['wordings', 'steps', 'paths'].includes(part);
    const links = names.map((name) =>
      isAnchored ? html`<a href="#${part}-${name}">${name}</a>` : name,
    );
    return names.length > 0 ? html`The protocol’s ${part}: ${joined(links)}.` : [];
  });
}

function changes(site: Site): Part {
  const { name, greeting, country, privacyUrl, logo, colour, resources, lines, protocol } = site;
  const look = [
    name && `the name “${name}”`,
    logo && 'a logo',
    colour && 'a colour',
    greeting && `the greeting “${greeting}”`,
  ].filter(Boolean);
  const items = [
    look.length > 0 && `Its look: ${look.join(', ')}.`,
    country &&
      `The country, until a visitor says otherwise: ${countryName(country) ?? 'none with a listed line'}.`,
    privacyUrl && html`A link to its <a href="${privacyUrl}">privacy policy</a>.`,
    !site.remoteModels && 'Remote models are removed.',
    resources.length > 0 &&
      html`<a href="#resources">Resources</a> that it points to:
        ${resources.map((each) => each.name).join(', ')}.`,
    ...(protocol ? protocolChanges(protocol) : ['The crisis protocol is unchanged.']),
  ].flatMap((item) => (item ? [item] : []));
  return [
    bullets(items),
    lines.length > 0
      ? table(['Its own line', 'Offered, while open', 'Open'], lines.map(lineRow))
      : '',
  ];
}

export function summary(site: Site, manifests: Manifests): Html {
  const { name = 'Attune', organisation = 'this organisation' } = site;
  return html`<section id="summary">
    <h2>What it is</h2>
    <p>
      ${name} is an AI listener that runs on the visitor’s own device, in English only. It is not
      therapy or a crisis service, and says so under every message box. It may not suit people under
      18.
    </p>
    ${bullets([
      'A small model writes the ordinary replies. They are not scripted, and can be wrong or unhelpful.',
      'Each message is first checked for risk, by rules and by another small model. It misses some, and raises false alarms.',
      'At a sign of risk a written protocol answers instead. It asks how things are, and gives a crisis line or the emergency number. It can’t be turned off.',
      'Short written exercises, such as slow breathing, start on request. They claim no treatment.',
      'The wording that comes with Attune is model-written, and no clinician has reviewed it.',
    ])}
    ${weightsIn(manifests)}
    <h2>What is stored and sent</h2>
    ${storedAndSent(site)}
    <h2>How often it is right</h2>
    ${figures(manifests, site)}
    <h2>What ${organisation} has changed</h2>
    ${changes(site)}
    <h2>Sign-off</h2>
    <p>
      I have read this summary, the <a href="#samples">sample conversations</a> and as much of the
      <a href="#wording">full wording</a> as I needed, and approve this copy for use.
    </p>
    <p class="signature"><span>Name and role</span><span>Signature</span><span>Date</span></p>
  </section>`;
}
