// Reads a PDF's XMP metadata. PDFium has no call for it, but the standard has it stored uncompressed, so that any
// program can find it.

import { Parser } from 'htmlparser2';
import { viewAsBuffer } from '../../core/paper/typed-json.js';
import type { Metadata } from '../../core/segment/layout/line.js';
import { asPrinted } from '../../core/text/normalise.js';

/** The properties of Dublin Core, PRISM and Crossmark that publishers fill in. */
const FIELDS: ReadonlyMap<string, keyof Metadata> = new Map([
  ['dc:title', 'title'],
  ['dc:creator', 'authors'],
  ['dc:source', 'venue'],
  ['prism:publicationName', 'venue'],
  ['prism:volume', 'volume'],
  ['prism:number', 'issue'],
  ['prism:startingPage', 'pages'],
  ['dc:date', 'date'],
  ['prism:coverDate', 'date'],
  ['prism:publicationDate', 'date'],
  ['dc:identifier', 'doi'],
  ['prism:doi', 'doi'],
  ['pdfx:doi', 'doi'],
  ['crossmark:DOI', 'doi'],
]);
const MOST_PACKETS = 40;
const MOST_PACKET_BYTES = 100_000;

/** Finds the document's XMP packet, the last that describes a PDF. Embedded figures may have their own packets. */
function documentPacket(file: Buffer): string {
  let start = file.length;
  for (let tried = 0; tried < MOST_PACKETS && start > 0; tried++) {
    start = file.lastIndexOf('<rdf:RDF', start - 1);
    if (start < 0) break;
    const rest = file.subarray(start, start + MOST_PACKET_BYTES);
    const packet = rest.toString('utf8', 0, Math.max(0, rest.indexOf('</rdf:RDF>')));
    if (/pdf:Producer|application\/pdf|prism:/.test(packet) && !/illustrator:|photoshop:/.test(packet)) return packet;
  }
  return '';
}

export function readXmp(bytes: Uint8Array): Metadata {
  const metadata: Metadata = {};
  let field: keyof Metadata | undefined;
  let text = '';
  new Parser(
    {
      onopentag(name, attributes): void {
        if (FIELDS.has(name)) [field, text] = [FIELDS.get(name), ''];
        for (const [property, value] of Object.entries(attributes))
          if (FIELDS.has(property)) metadata[FIELDS.get(property) as keyof Metadata] = asPrinted(value);
      },
      ontext(piece): void {
        if (field) text += piece;
      },
      onclosetag(name): void {
        if (name === 'rdf:li' && field === 'authors') text += '; ';
        if (!field || !FIELDS.has(name)) return;
        if (text.trim()) metadata[field] = asPrinted(text);
        field = undefined;
      },
    },
    { xmlMode: true },
  ).end(documentPacket(viewAsBuffer(bytes)));
  return metadata;
}
