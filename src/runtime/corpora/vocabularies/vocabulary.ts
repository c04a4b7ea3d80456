// Reads a vocabulary file as a scheme. The format is detected from the start of the file.
import Papa from 'papaparse';
import { readAllBytes } from '../../../core/input/chunks.js';
import { decodeChunks, decodeText, previewText } from '../../../core/input/decode.js';
import { parseJson } from '../../../core/input/fields.js';
import { formatBytes, PapersiftError } from '../../../core/paper/errors.js';
import { checker } from '../../../core/paper/schema.js';
import { Scheme } from '../../../core/records/scheme.js';
import {
  checkSubjectCount,
  parseCsvVocabulary,
  parseTsvVocabulary,
  unreadableVocabulary,
} from '../../../core/records/subjects.js';
import { gunzipped, HEAD_BYTES } from '../archives/gzip.js';
import type { Source } from '../sources.js';
import { type RdfSyntax, readSkos } from './rdf.js';

/** The size limit for the formats that are read into memory. RDF is streamed, and has no such limit. */
const MOST_BYTES = 128 * 2 ** 20;

const checkScheme = checker(Scheme, { subject: 'the vocabulary' });

/** Detects the RDF syntax from the start of a file. Undefined if the file is not RDF. */
export function detectRdfSyntax(head: string): RdfSyntax | undefined {
  if (/^\s*<(?:[?!]|(?:[\w.-]+:)?RDF\s)/.test(head)) return /<(?:[\w.-]+:)?RDF\s/.test(head) ? 'RDF/XML' : undefined;
  const first = head.split(/[\r\n]+/).find((line) => !/^\s*(?:#|$)/.test(line)) ?? '';
  const isTurtle =
    /^\s*(?:@(?:prefix|base)\s|(?:PREFIX\s+\S*:|BASE)\s*<|(?:<[^<>\s]+>|_:\S+)(?:\s+<[^<>\s]+>|\s+a)\s+[<"_])/i;
  return isTurtle.test(first) ? 'Turtle' : undefined;
}

function parseScheme(text: string): Scheme {
  if (/^\s*[{[]/.test(text)) return checkScheme(parseJson(text));
  const header = /^\s*(?:sep=.\s+)?(.*)/.exec(text) as RegExpExecArray;
  if (!/(?:^|[,;\t])\s*"?label_/i.test(header[1])) return parseTsvVocabulary(text);
  const table = text.slice(header[0].length - header[1].length).replace(/\r\n?/g, '\n');
  const { data, errors } = Papa.parse<string[]>(table, { delimiter: /[,;\t]/.exec(header[1])?.[0] });
  if (errors.length > 0) throw unreadableVocabulary(`Row ${(errors[0].row ?? 0) + 1} has a quote that is not closed.`);
  return parseCsvVocabulary(data);
}

export async function readVocabulary({ chunks, charset }: Pick<Source, 'chunks' | 'charset'>): Promise<Scheme> {
  const { start, bytes } = await gunzipped(chunks);
  const syntax = detectRdfSyntax(previewText(start.subarray(0, HEAD_BYTES), charset));
  const refusal = (): Error =>
    new PapersiftError('too_large', `A vocabulary that is not SKOS may have ${formatBytes(MOST_BYTES)} at most.`);
  const scheme = syntax
    ? await readSkos(decodeChunks(bytes, charset), syntax)
    : parseScheme(decodeText(await readAllBytes(bytes, { bytes: MOST_BYTES, refusal }), charset));
  checkSubjectCount(scheme.labels.length);
  if (scheme.labels.length < 2)
    throw unreadableVocabulary(
      `It has fewer than two subjects${syntax ? ' that are a skos:Concept and not deprecated' : ''}.`,
    );
  return scheme;
}
