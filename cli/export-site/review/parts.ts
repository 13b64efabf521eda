/** The markup that the review's sections share. */
import { withLinks } from '../../../safety/lines';
import { html, type Html, type Part } from '../../html';

// prettier-ignore
export const table = (header: string[], rows: Part[][]): Html => html`<table>
  <tr>${header.map((name) => html`<th scope="col">${name}</th>`)}</tr>
  ${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}
</table>`;

// prettier-ignore
export const bullets = (items: Part[]): Html => html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;

export const joined = (items: Part[], between = ', '): Part[] =>
  items.map((item, index) => [index > 0 ? between : '', item]);

/** Wording as the chat shows it, with its numbers and addresses as links. */
export const linked = (wording: string, own: [string, string][]): Part[] =>
  withLinks(wording, own).map(({ text, href }) =>
    href ? html`<a href="${href}">${text}</a>` : text,
  );
