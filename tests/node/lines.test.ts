import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { readLines } from '../../cli/lines';

const TEXT = 'café – one\n\nit’s two\n';

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['no last line end', Buffer.from(TEXT.trimEnd())],
  ['a BOM', Buffer.from(`\ufeff${TEXT}`)],
  ['Windows line ends', Buffer.from(TEXT.replaceAll('\n', '\r\n'))],
  ['old Mac line ends', Buffer.from(TEXT.replaceAll('\n', '\r'))],
  ['UTF-16 LE', iconv.encode(TEXT, 'utf-16le', { addBOM: true })],
  ['UTF-16 BE', iconv.encode(TEXT, 'utf-16be', { addBOM: true })],
  ['UTF-16 with no BOM', iconv.encode(TEXT, 'utf-16le')],
  ['Windows-1252', iconv.encode(TEXT, 'windows-1252')],
])('a file saved with %s gives the same lines, however it arrives', async (_, bytes) => {
  for (const size of [2, 3, 5, 999]) {
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
      bytes.subarray(i * size, (i + 1) * size),
    );
    const lines = [];
    for await (const line of readLines(chunks)) lines.push(line);
    expect(lines).toEqual([
      { number: 1, text: 'café – one' },
      { number: 3, text: 'it’s two' },
    ]);
  }
});
