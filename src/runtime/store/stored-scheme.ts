// Converts a scheme to and from the JSON in the database. A large scheme's labels are deflated in pieces, since as one
// string they would take several times the memory of the scheme itself.
import { deflateSync, inflateSync } from 'node:zlib';
import type { Scheme } from '../../core/records/scheme.js';

const PIECE_LABELS = 2000;

export function writeScheme(scheme: Scheme | null): string {
  if (!scheme || scheme.labels.length <= PIECE_LABELS) return JSON.stringify(scheme);
  const { labels, ...rest } = scheme;
  const pieces = Array.from({ length: Math.ceil(labels.length / PIECE_LABELS) }, (_, piece) => {
    const json = JSON.stringify(labels.slice(piece * PIECE_LABELS, (piece + 1) * PIECE_LABELS));
    return deflateSync(json, { level: 1 }).toString('base64');
  });
  return JSON.stringify({ ...rest, pieces });
}

export function readScheme(json: string | null | undefined): Scheme | null {
  const stored: (Scheme & { pieces?: string[] }) | null = JSON.parse(json ?? 'null');
  if (!stored?.pieces) return stored;
  const { pieces, ...rest } = stored;
  return {
    ...rest,
    labels: pieces.flatMap((piece) => JSON.parse(inflateSync(Buffer.from(piece, 'base64')).toString())),
  };
}
