// SKOS in Turtle, N-Triples and RDF/XML, read as a stream.
import { Readable, type Transform } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { errorMessage, PapersiftError } from '../../../core/paper/errors.js';
import type { Scheme } from '../../../core/records/scheme.js';
import { SkosReader, type Triple } from '../../../core/records/skos.js';
import { checkSubjectCount, unreadableVocabulary } from '../../../core/records/subjects.js';

export type RdfSyntax = 'Turtle' | 'RDF/XML';

/** Enough of a file's end to hold its last tag, and a comment after that. */
const TAIL_CHARACTERS = 4096;

/**
 * The Turtle parser also reads N-Triples, a subset of Turtle. The libraries load lazily, since few commands need them.
 */
async function createParser(syntax: RdfSyntax): Promise<Transform> {
  if (syntax === 'Turtle') return new (await import('n3')).StreamParser({ format: 'text/turtle' });
  const { RdfXmlParser } = await import('rdfxml-streaming-parser');
  return new RdfXmlParser({
    trackPosition: true,
    validateUri: false,
    allowDuplicateRdfIds: true,
  }) as unknown as Transform;
}

export async function readSkos(texts: AsyncIterable<string>, syntax: RdfSyntax): Promise<Scheme> {
  const [reader, parser] = [new SkosReader(), await createParser(syntax)];
  let tail = '';
  async function* watched(): AsyncGenerator<string> {
    for await (const text of texts) {
      checkSubjectCount(reader.size);
      tail = (tail + text).slice(-TAIL_CHARACTERS);
      if (text) yield text;
      // Yield to other requests, however fast the file arrives.
      await setImmediate();
    }
  }
  parser.on('data', (triple: Triple) => reader.add(triple));
  try {
    await pipeline(Readable.from(watched()), parser);
  } catch (error) {
    if (error instanceof PapersiftError) throw error;
    throw unreadableVocabulary(`It is not valid ${syntax}: ${errorMessage(error).slice(0, 300).replace(/\.$/, '')}.`);
  }
  // The RDF/XML parser does not notice a truncated file.
  if (syntax === 'RDF/XML' && !/<\/(?:[\w.-]+:)?RDF\s*>/.test(tail))
    throw unreadableVocabulary('It breaks off before its closing rdf:RDF tag. Download it again.');
  return reader.scheme();
}
