/** A browser copies a text box's words into its session-restore files, unless autocomplete is off. */
import { readdirSync, readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, test } from 'vitest';

const WORDLESS = /\btype="(checkbox|radio|file|range|color|button|submit|hidden)"/;

/** The text boxes in JSX, each with the text of the constants that are spread into it. */
function boxesInJsx(source) {
  const [boxes, constants] = [[], new Map()];
  (function visit(node) {
    if (ts.isVariableDeclaration(node)) constants.set(node.name.getText(), node.getText());
    if (ts.isJsxOpeningLikeElement(node) && /^(input|textarea)$/.test(node.tagName.getText()))
      boxes.push(node.getText());
    ts.forEachChild(node, visit);
  })(ts.createSourceFile('any.tsx', source, ts.ScriptTarget.Latest, true));
  return boxes.map((box) =>
    box.replace(/\{\.\.\.(\w+)\}/g, (all, name) => constants.get(name) ?? all),
  );
}

function unguarded(path, source) {
  const boxes = path.endsWith('.tsx')
    ? boxesInJsx(source)
    : (source.match(/<(input|textarea)\b[^>]*>|createElement\('(input|textarea)'.*/g) ?? []);
  return boxes.filter((box) => !WORDLESS.test(box) && !/autocomplete(=|: )["']off["']/i.test(box));
}

test.each([
  ['a.tsx', '<textarea onChange={() => 1} />', 1],
  ['a.tsx', '<input type="search" autoComplete="on" />', 1],
  ['a.tsx', "const OFF = { autoComplete: 'off' }; <input {...OFF} />", 0],
  ['a.html', '<input name="a"><input type="checkbox">', 1],
])('the check itself: %s with %s', (path, source, count) => {
  expect(unguarded(path, source)).toHaveLength(count);
});

test('every text box has autocomplete="off"', () => {
  const paths = [
    ...readdirSync('.').filter((path) => path.endsWith('.html')),
    ...readdirSync('app', { recursive: true })
      .filter((path) => /\.tsx?$/.test(path))
      .map((path) => `app/${path}`),
  ];
  const found = paths.flatMap((path) =>
    unguarded(path, readFileSync(path, 'utf8')).map((box) => `${path}: ${box.slice(0, 80)}`),
  );
  expect(found).toEqual([]);
});
