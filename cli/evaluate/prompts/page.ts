/** The experiment as one self-contained page. Its charts are tables, so they need no script. */
import { EMOTIONS, type Emotion } from '../../../common/labels';
import { html, Html } from '../../html';
import {
  labelOf,
  VARIANT_NAMES,
  VARIANTS,
  type Change,
  type Trial,
  type Variant,
} from './measures';
import style from './page.css?raw';
import { HEADER, rowsOf, scopeOf, type Figures } from './summary';
import { SCORED_TOKENS } from './trials';

const COMPARED = VARIANT_NAMES.filter((variant) => variant !== 'a');
const EXAMPLES = 10;

function points(change: number, digits = 1): string {
  const size = Math.abs(100 * change).toFixed(digits);
  return Number(size) === 0 ? '' : `${change > 0 ? '+' : '−'}${size}`;
}

/** `size` runs from -1 to 1, and sets a bar's length or a square's shade. */
function mark(size: number, text: string): Html {
  const side = size < 0 ? 'down' : 'up';
  return html`<td class="${side}" style="--size:${Math.abs(size).toFixed(3)}">${text}</td>`;
}

function table(kind: string, header: string[], rows: [label: string, cells: Html[]][]): Html {
  const head = header.map((name) => html`<th scope="col"><span>${name}</span></th>`);
  const body = rows.map(
    ([label, cells]) =>
      html`<tr>
        <th scope="row">${label}</th>
        ${cells}
      </tr>`,
  );
  return html`<div class="scrolls" tabindex="0">
    <table class="${kind}">
      <tr>
        ${head}
      </tr>
      ${body}
    </table>
  </div>`;
}

const plainCells = (texts: (string | number)[]): Html[] =>
  texts.map((text) => html`<td>${text}</td>`);

function bars({ variants }: Figures, measure: keyof Change): Html {
  const changes = (emotion: Emotion): number[] =>
    COMPARED.map((v) => variants[v].change[measure][emotion]);
  const largest = Math.max(1e-9, ...EMOTIONS.flatMap(changes).map(Math.abs));
  return table(
    'bars',
    ["Reply's emotion", ...COMPARED.map((variant) => VARIANTS[variant])],
    EMOTIONS.map((emotion) => [emotion, changes(emotion).map((x) => mark(x / largest, points(x)))]),
  );
}

function heatMap({ variants }: Figures, variant: Variant, measure: keyof Change): Html {
  const rows = Object.entries(variants[variant].heatMap).sort(
    ([, a], [, b]) => b.conversations - a.conversations,
  );
  const map = table(
    'heat',
    ["Person's emotion", ...EMOTIONS],
    rows.map(([emotion, row]) => [
      `${emotion} (${row.conversations})`,
      EMOTIONS.map((each) => mark(row[measure][each], points(row[measure][each], 0))),
    ]),
  );
  const open = new Html(measure === 'frequency' && ['b', 'c'].includes(variant) ? 'open' : '');
  return html`<details ${open}>
    <summary>${VARIANTS[variant]}: ${measure}</summary>
    ${map}
  </details>`;
}

function counts({ variants }: Figures): Html {
  return table(
    'counts',
    ["Reply's emotion", ...Object.values(VARIANTS)],
    EMOTIONS.map((emotion) => [
      emotion,
      plainCells(VARIANT_NAMES.map((v) => variants[v].counts[emotion])),
    ]),
  );
}

function example({ message, emotion, replies }: Trial): Html {
  const rows = table(
    'examples',
    ['', 'Reply', 'Label'],
    VARIANT_NAMES.map((v) => [VARIANTS[v], plainCells([replies[v].text, labelOf(replies[v])])]),
  );
  return html`<details>
    <summary>${message} (${emotion})</summary>
    ${rows}
  </details>`;
}

export function pageOf(figures: Figures, trials: Trial[]): string {
  const summary = rowsOf(figures).map(([label, ...cells]): [string, Html[]] => [
    label,
    plainCells(cells),
  ]);
  return html`<!doctype html>
    <html lang="en">
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <meta
        http-equiv="Content-Security-Policy"
        content="default-src 'none'; style-src 'unsafe-inline'"
      />
      <title>Emotion-infused prompts on ${figures.model}</title>
      ${new Html(`<style>${style}</style>`)}
      <main>
        <h1>Emotion-infused prompts on ${figures.model}</h1>
        <p>
          Belkhir's (2023) experiment on the EmpatheticDialogues test split, against
          ${figures.endpoint}. ${scopeOf(figures)} Every label is a model's: the likeliest of 28
          emotions under ${figures.classifier}.
        </p>
        <h2>Summary</h2>
        ${table('summary', HEADER, summary)}
        <p>
          Accuracy, precision, recall and F1 are of a reply's label against the human reply's; the
          last three are macro averages. For χ², labels with an expected count under 5 are pooled.
          B's opening sentence names an emotion and so sways the classifier, which is why B is also
          given without it.
        </p>
        <p>
          Perplexity is for a word, over a reply's first ${SCORED_TOKENS} tokens, under
          ${figures.perplexityModel}. It shows how near a reply is to that model's voice, and so
          favours the listener's own.
        </p>
        <h2>Intensity</h2>
        <p>The change from A in each emotion's mean probability, in points.</p>
        ${bars(figures, 'intensity')}
        <h2>Frequency</h2>
        <p>The change from A in the share of replies with each label, in points.</p>
        ${bars(figures, 'frequency')}
        <h2>By the person's emotion</h2>
        <p>
          The same changes, for each emotion in the person's last message, with the number of
          conversations. A row of only a few means little.
        </p>
        ${COMPARED.map((v) => [heatMap(figures, v, 'frequency'), heatMap(figures, v, 'intensity')])}
        <h2>Counts</h2>
        ${counts(figures)}
        <h2>The first conversations</h2>
        ${trials.slice(0, EXAMPLES).map(example)}
      </main>
    </html>`.markup;
}
