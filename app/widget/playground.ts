/** The page on which an owner tries the widget's options and copies the snippet. */
import type {} from '../../types/widget';
import { COUNTRIES, LINES } from '../../safety/lines';
import { checked } from './checks';
import '../ui/theme.css';
import '../ui/screens.css';

function the<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  narrowing = '',
): HTMLElementTagNameMap[Tag] {
  const element = document.querySelector<HTMLElementTagNameMap[Tag]>(tag + narrowing);
  if (!element) throw new Error(`The page has no ${tag}${narrowing}.`);
  return element;
}

const [form, preview, snippet, outcome, copy] = [
  the('form'),
  the('attune-chat'),
  the('pre'),
  the('span', '#outcome'),
  the('button', '#copy'),
];
const script = Object.assign(document.createElement('script'), {
  src: new URL('widget.js', location.href).href,
});

function update(): void {
  const pasted = document.createElement('attune-chat');
  for (const [name, value] of new FormData(form)) {
    if (typeof value === 'string' && value.trim())
      for (const each of [preview, pasted]) each.setAttribute(name, value.trim());
    else preview.removeAttribute(name);
  }
  const { problems } = checked(
    Object.fromEntries(Array.from(pasted.attributes, ({ name, value }) => [name, value])),
  );
  snippet.textContent = `${script.outerHTML}\n${pasted.outerHTML}`;
  outcome.textContent = problems.join(' ');
  copy.disabled = problems.length > 0;
}

for (const code of COUNTRIES)
  the('select', '[name=country]').add(
    new Option(LINES.countries[code]?.name ?? 'Somewhere else', code),
  );
form.addEventListener('input', update);
preview.addEventListener('error', ({ detail }) => {
  if (detail.code !== 'attribute') outcome.textContent = detail.message;
});
copy.addEventListener('click', () => {
  navigator.clipboard.writeText(snippet.textContent).then(
    () => (outcome.textContent = 'Copied.'),
    () => (outcome.textContent = 'The browser would not copy it. Select it, and copy it yourself.'),
  );
});
update();
document.head.append(script);
