/** What the element shows when its frame can't load: the cause, a retry, and the way to a person. */
import { guessCountry, LINES, siteLink, telLink } from '../../safety/lines';
import { isPhoneNumber, isWebAddress } from './addresses';
import type { Options } from './messages';

function element(tag: string, properties: object, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const lineOf = (name: string, text: string, href = telLink(text)): HTMLElement =>
  element('p', {}, `${name}: `, element('a', { href, rel: 'noreferrer' }, text));

export function standIn(options: Options, onRetry: () => void): HTMLElement {
  const { 'help-name': name = 'This site’s help line', 'help-line': own = '' } = options;
  const guess = guessCountry(Intl.DateTimeFormat().resolvedOptions().timeZone, navigator.languages);
  const line = LINES.countries[options.country?.toUpperCase() ?? guess];
  const hours = options['help-hours'] ? ` (${options['help-hours']})` : '';
  return element(
    'section',
    { role: 'alert' },
    element('p', {}, 'The chat could not load. You may be offline.'),
    element('button', { type: 'button', onclick: onRetry }, 'Try again'),
    element('p', {}, 'If anyone is in danger, call your emergency number. To talk to someone now:'),
    ...(line?.call.map((number) => lineOf(`${line.operator} (${line.name})`, number)) ?? []),
    isPhoneNumber(own) ? lineOf(name + hours, own) : '',
    isWebAddress(own) ? lineOf(name + hours, own, own) : '',
    lineOf('Lines in most countries', LINES.directory, siteLink(LINES.directory)),
  );
}
