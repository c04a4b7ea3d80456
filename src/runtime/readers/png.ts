// Encodes pixels as a PNG file. The PNG libraries deflate in JavaScript, which takes longer than drawing the page.
import { crc32, deflateSync } from 'node:zlib';

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
const [BITS, RGB] = [8, 2];
/** Higher levels take twice as long over a page, and save little. */
const DEFLATE_LEVEL = 3;

function bigEndian(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function chunk(type: string, data: Uint8Array): Buffer {
  const content = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([bigEndian(data.length), content, bigEndian(crc32(content))]);
}

/** Encodes RGB pixels, three bytes each, given row by row. */
export function encodePng({ width, height }: { width: number; height: number }, pixels: Uint8Array): Buffer {
  const rowBytes = 3 * width;
  // Each row begins with a zero, which says that it is not filtered.
  const rows = Buffer.alloc(height * (1 + rowBytes));
  for (let y = 0; y < height; y++) rows.set(pixels.subarray(y * rowBytes, (y + 1) * rowBytes), y * (1 + rowBytes) + 1);
  return Buffer.concat([
    SIGNATURE,
    chunk('IHDR', Buffer.concat([bigEndian(width), bigEndian(height), Uint8Array.of(BITS, RGB, 0, 0, 0)])),
    chunk('IDAT', deflateSync(rows, { level: DEFLATE_LEVEL })),
    chunk('IEND', new Uint8Array()),
  ]);
}
