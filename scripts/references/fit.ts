// Trains the reference parser on marked collections, on printed references and on made-up references.
import { join } from 'node:path';
import { type Crf, type CrfExample, fitCrf } from '#src/core/learn/learners/crf.js';
import { seededRandom } from '#src/core/metrics/random.js';
import { BEFORE_FIELDS, FIELDS, type Field, LABEL_COUNT, PROSE } from '#src/core/segment/references/parse.js';
import { FEATURE_BITS, referenceFeatures, tokenizeReference } from '#src/core/segment/references/tokens.js';
import { LEARNED_PARTS } from '#src/runtime/readers/learned-parts.js';
import { readRecords } from '../sources.js';
import { type MarkedString, restyled } from './styles.js';

const RESTYLED = 12_000;
const SENTENCES = 1500;
const PASSES = 7;

export function toCrfExample({ text, spans }: MarkedString): CrfExample {
  const tokens = tokenizeReference(text);
  let between = spans.length > 0 ? BEFORE_FIELDS : PROSE;
  const labels = Uint8Array.from(tokens, (token) => {
    const field = spans.find(([start, end]) => token.start < end && token.end > start)?.[2];
    if (!field) return between;
    between = 2 * FIELDS.indexOf(field === 'doi' || field === 'url' ? 'address' : (field as Field)) + 1;
    return between - 1;
  });
  return { ...referenceFeatures(tokens, LEARNED_PARTS.isWord), labels };
}

/**
 * Merges a place into the venue before it. One collection marks the end of "Proc Natl Acad Sci USA" or "Nature
 * (London)" as a place, and publishers do not.
 */
function withWholeVenue(reference: MarkedString): MarkedString {
  const { text, spans } = reference;
  const at = spans.findIndex(([, , field], i) => field === 'venue' && spans[i + 1]?.[2] === 'place');
  const gap = at < 0 ? '' : text.slice(spans[at][1], spans[at + 1][0]);
  if (!/^\.? \(?$/.test(gap) || !spans.some(([, , field]) => field === 'volume') || spans[at + 2]?.[2] === 'publisher')
    return reference;
  const end = spans[at + 1][1] + Number(gap.endsWith('('));
  return { ...reference, spans: spans.toSpliced(at, 2, [spans[at][0], end, 'venue']) };
}

/** A few strings have the short name of a conference marked as an editor: one word after "In", and no venue. */
function hasVenueAsEditor({ text, spans }: MarkedString): boolean {
  const editor = spans.find(([, , field]) => field === 'editor');
  if (!editor || spans.some(([, , field]) => field === 'venue')) return false;
  return /\bIn \w+$/.test(text.slice(0, editor[1]));
}

/**
 * The references that people marked. Those with an unmarked field are dropped, since they would teach the parser to
 * miss it.
 */
export function collectedReferences(dataFolder: string): MarkedString[] {
  const records = readRecords(join(dataFolder, 'references/train.jsonl.gz')) as unknown as MarkedString[];
  return records.filter((record) => !record.unscored && !hasVenueAsEditor(record)).map(withWholeVenue);
}

/** Sentences from abstracts, as examples of text that is not a reference. */
function nonReferences(abstracts: readonly string[]): MarkedString[] {
  return abstracts
    .flatMap((abstract) => abstract.split(/(?<=[a-z]{3}\.) (?=[A-Z][a-z])/).slice(1, 2))
    .filter((text, i) => text.length < 250 && (i % 25 === 0 || /\b(?:19|20)\d\d\b/.test(text)))
    .slice(0, SENTENCES)
    .map((text) => ({ text, spans: [], source: 'sentences' }));
}

/** Trains the parser. `leftOut` names a collection or a publisher to hold out. */
export function fitReferenceParser(dataFolder: string, printed: readonly MarkedString[], leftOut?: string): Crf {
  const real = [...collectedReferences(dataFolder), ...printed].filter(({ source }) => source !== leftOut);
  // The printed references are mostly biomedical. These papers give the made-up references titles from every field.
  const papers = readRecords(join(dataFolder, 'fields/train.jsonl.gz')) as { title: string; abstract: string }[];
  const titles = papers.map(({ title }) => title.replace(/\.$/, ''));
  const made = restyled(real, RESTYLED, seededRandom(1), titles);
  const examples = [...real, ...made, ...nonReferences(papers.map(({ abstract }) => abstract))].map(toCrfExample);
  return fitCrf(examples, { features: 2 ** FEATURE_BITS, labels: LABEL_COUNT, passes: PASSES });
}
