// Answers in the formats of reference managers, and in TEI.
import { bibtexOf } from '../formats/bibtex.js';
import { cslOf } from '../formats/csl.js';
import { createKeyMaker, type Entry } from '../formats/entry.js';
import { risOf } from '../formats/ris.js';
import { biblStruct, fullTextTei, referencesTei, type TeiOptions, type TeiPaper } from '../formats/tei.js';
import { toJson } from '../paper/json.js';
import { labelsOf } from './answer-row.js';
import type { ClassifyAnswer, ReferencesAnswer, SegmentAnswer } from './answers.js';

export const MEDIA_TYPES = {
  bibtex: 'application/x-bibtex',
  ris: 'application/x-research-info-systems',
  'csl-json': 'application/vnd.citationstyles.csl+json',
  tei: 'application/xml',
};
export type WrittenFormat = keyof typeof MEDIA_TYPES;
export const WRITTEN_FORMATS = Object.keys(MEDIA_TYPES) as WrittenFormat[];

type RecordAnswer = SegmentAnswer | ClassifyAnswer;

function labelsIn(answer: RecordAnswer): string[] {
  return 'categories' in answer ? [...new Set(labelsOf(answer))] : [];
}

/** The paper's own entry. Its keywords are the labels of the models that were asked, or else the authors' own. */
export function entryOf(answer: RecordAnswer): Entry {
  const { title, authorDetails: authors, abstract, publication, identifiers } = answer;
  const keywords = 'categories' in answer ? labelsIn(answer) : answer.keywords;
  return {
    title,
    authors,
    editors: [],
    abstract,
    keywords,
    ...publication,
    ...identifiers,
    publisher: null,
    place: null,
    url: null,
  };
}

/** Takes an answer that has its full parts. */
export function teiPaperOf(answer: RecordAnswer): TeiPaper {
  return { ...(answer as SegmentAnswer), entry: entryOf(answer), labels: labelsIn(answer) };
}

export function writeEntries(
  entries: readonly Entry[],
  format: WrittenFormat,
  options: TeiOptions = { rawCitations: true },
): string {
  const keyOf = createKeyMaker();
  if (format === 'tei') return referencesTei(entries, options);
  if (format === 'csl-json') return `${toJson(entries.map((entry) => cslOf(entry, keyOf(entry))))}\n`;
  return entries
    .map((entry) => (format === 'ris' ? `${risOf(entry)}\r\n` : `${bibtexOf(entry, keyOf(entry))}\n`))
    .join('');
}

export function writePaper(answer: RecordAnswer, format: WrittenFormat | 'json'): string {
  if (format === 'json') return toJson(answer);
  return format === 'tei'
    ? fullTextTei(teiPaperOf(answer), { rawCitations: true })
    : writeEntries([entryOf(answer)], format);
}

/** How the answer for some references is to be written. */
export interface ReferencesView {
  format: WrittenFormat | 'json';
  tei?: TeiOptions;
  /** True for GROBID's answer for one reference, which is a bare element, and empty if nothing was read. */
  isSingle?: boolean;
}

export function writeReferences(answer: ReferencesAnswer, { format, tei, isSingle }: ReferencesView): string {
  if (format === 'json') return toJson(answer);
  if (!isSingle) return writeEntries(answer.references, format, tei);
  const [reference] = answer.references;
  if (!(reference.title || reference.venue || reference.doi || reference.authors.length > 0)) return '';
  return format === 'tei' ? `${biblStruct(reference, tei ?? {})}\n` : writeEntries([reference], format);
}
