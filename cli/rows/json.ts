/** JSON Lines as items. Every value is a cell, however it is nested. */
import * as z from 'zod/mini';
import { messageOf } from '../../common/errors';
import { parseJson, type Line } from '../lines';
import type { Cell } from './columns';
import { renamed } from './fields';
import type { Item, Source } from './source';

const objectSchema = z.looseObject({}, 'must be an object');

function cellsIn(value: unknown, path: string[] = []): Cell[] {
  if (Array.isArray(value))
    return value.length > 0 ? value.flatMap((item) => cellsIn(item, path)) : cellsIn(null, path);
  if (typeof value === 'object' && value !== null)
    return Object.entries(value).flatMap(([key, part]) => cellsIn(part, [...path, key]));
  return [{ column: path.join('.'), text: String((value as string | number | null) ?? '') }];
}

function itemOf({ number: line, text }: Line, names: string[] = []): Item {
  try {
    const object = parseJson(text, objectSchema);
    const keys = Object.keys(object);
    // The line's own text is kept, since parsing would round a long number.
    const start = text.trim().slice(0, -1) + (keys.length > 0 ? ',' : '');
    return {
      line,
      cells: cellsIn(object),
      withFields: (fields) => start + JSON.stringify(renamed(fields, [...names, ...keys])).slice(1),
    };
  } catch (error) {
    const withFields = (fields: object): string =>
      JSON.stringify({ line, unread: text, ...fields });
    return { line, cells: [], problem: messageOf(error), withFields };
  }
}

export const isJsonLines = (lines: Line[]): boolean =>
  lines[0]?.text.trim() !== '[' &&
  2 * lines.filter((line) => !itemOf(line).problem).length >= lines.length;

export function jsonSource(start: Line[], lines: AsyncIterable<Line>): Source {
  const sample = start.flatMap((line) => itemOf(line).cells);
  const names = [...new Set(sample.map(({ column }) => column))];
  async function* items(): AsyncGenerator<Item> {
    for await (const line of lines) if (line.text.trim() !== '') yield itemOf(line, names);
  }
  return {
    description: 'JSON Lines.',
    isJson: true,
    names,
    sample,
    head: () => [],
    items: items(),
  };
}
