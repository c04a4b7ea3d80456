import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { packLines, splitLines, unpackLines } from '../../../src/core/input/ndjson.js';

async function readLines(bytes, size, options) {
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
    bytes.subarray(i * size, (i + 1) * size),
  );
  const lines = [];
  for await (const group of splitLines(Readable.from(chunks), options)) lines.push(...group);
  return lines.map(({ line, bytes }) => [line, bytes ? Buffer.from(bytes).toString() : null]);
}

it('gives the lines of a plain split, however the stream is cut', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'é', ' ', '\n', '\r\n'), maxLength: 60, size: 'max' });
  await fc.assert(
    fc.asyncProperty(
      text,
      fc.integer({ min: 1, max: 9 }),
      fc.constantFrom('utf-8', 'utf-16le'),
      async (text, size, charset) => {
        const plain = text
          .split('\n')
          .map((line, i) => [i + 1, Buffer.byteLength(line) > 6 ? null : line])
          .filter(([, line]) => line?.trim() !== '');
        expect(await readLines(Buffer.from(text, charset), size, { maxLineBytes: 6, charset })).toEqual(plain);
      },
    ),
  );
});

it('unpacks the lines that it packed, of whichever kinds', () => {
  const content = fc.oneof(
    fc.string().map((text) => ({ bytes: Buffer.from(text) })),
    fc.constantFrom({ failure: { code: 'too_large', detail: 'Long.' } }, { record: { title: 'A title', bytes: 3 } }),
  );
  const lines = fc.array(fc.tuple(fc.nat(), content).map(([line, rest]) => ({ line, ...rest })));
  fc.assert(fc.property(lines, (given) => void expect(unpackLines(packLines(given))).toEqual(given)));
});
