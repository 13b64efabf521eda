import { expect, test } from 'vitest';
import { readLines } from '../../cli/lines';
import FILES from '../fixtures/encodings.json';

const TEXT = 'café – one\n\nit’s two\n';

async function linesOf(bytes, encoding = 'utf-8', size = 999) {
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
    bytes.subarray(i * size, (i + 1) * size),
  );
  const lines = [];
  for await (const line of readLines(chunks, encoding)) lines.push(line);
  return lines;
}

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['no last line end', Buffer.from(TEXT.trimEnd())],
  ['a BOM', Buffer.from(`\ufeff${TEXT}`)],
  ['Windows line ends', Buffer.from(TEXT.replaceAll('\n', '\r\n'))],
  ['old Mac line ends', Buffer.from(TEXT.replaceAll('\n', '\r'))],
  ['UTF-16 LE', Buffer.from(`\ufeff${TEXT.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['UTF-16 BE', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
])('a file saved with %s gives the same lines, however it arrives', async (_, bytes) => {
  for (const size of [2, 3, 5, 999])
    expect(await linesOf(bytes, 'utf-8', size)).toEqual([
      { number: 1, text: 'café – one' },
      { number: 3, text: 'it’s two' },
    ]);
});

// The trainer's tests hold Python to the same table.
test.each(FILES)('$name is read, or refused until --encoding names it', async (file) => {
  const bytes = Buffer.from(file.hex, 'hex');
  if (!file.isRead) await expect(linesOf(bytes)).rejects.toThrow(/^Line 1 .*--encoding/);
  if (file.text)
    expect(await linesOf(bytes, file.encoding)).toEqual([{ number: 1, text: file.text }]);
});

test('bytes that are not UTF-8 are named by their line', async () => {
  await expect(linesOf(Buffer.from('one\ntwo\ncafé\n', 'latin1'))).rejects.toThrow(
    'Line 3 is not UTF-8 text.',
  );
});
