// The operations by which the corpus commands extract data from each stored paper. Segmenting plain text takes most of
// their time.
import {
  type IdentifyingFields,
  paperFromRecord,
  pickIdentifyingFields,
  recordToCopy,
} from '../../core/input/paper-record.js';
import { isCitable } from '../../core/match/citations.js';
import { computeFingerprint } from '../../core/match/duplicates.js';
import { buildDocumentHead, headIndexKeys } from '../../core/match/head.js';
import { normalisedPartText, type Paper } from '../../core/paper/paper.js';
import { type Fields, fieldText, toStringList } from '../../core/records/fields.js';
import { publicationFromFields } from '../../core/records/publication.js';
import { documentLanguage } from '../../core/text/paper-language.js';
import { splitWords } from '../../core/text/words.js';
import { LEARNED_PARTS } from '../readers/learned-parts.js';

interface Fingerprinted {
  fingerprint: number[];
  identity: IdentifyingFields;
}

interface Contents {
  language: string | null;
  /** The parts that have no text, and the lists that are empty. */
  missing: string[];
  /** The lengths of the title, the abstract and the body, where the paper has them. */
  words: Record<string, number>;
}

/** Creates an operation that applies `read` to each record of a task. */
function fromEach<Read>(read: (fields: Fields) => Read): (task: { records: Fields[] }) => Read[] {
  return ({ records }) => records.map(read);
}

function readOpening(fields: Fields): Fingerprinted {
  const paper = paperFromRecord(fields, 'opening', LEARNED_PARTS);
  return { fingerprint: computeFingerprint(recordToCopy(fields, paper)), identity: pickIdentifyingFields(paper) };
}

function summarizeContents(paper: Paper): Contents {
  const missing: string[] = (['authors', 'references'] as const).filter((list) => paper[list].length === 0);
  for (const part of ['introduction', 'conclusion'] as const) if (!normalisedPartText(paper, part)) missing.push(part);
  const words: Contents['words'] = {};
  for (const part of ['title', 'abstract', 'body'] as const) {
    const text = part === 'abstract' ? paper.abstract : normalisedPartText(paper, part);
    if (text) words[part] = splitWords(text).length;
    else missing.push(part);
  }
  return { language: documentLanguage(paper), missing, words };
}

export const fingerprint = fromEach(readOpening);
/** For `corpus label`: also reads the head of each paper, and the keys under which it is indexed. */
export const head = fromEach((fields) => {
  const opening = readOpening(fields);
  const venue = publicationFromFields({ ...fields, publication: undefined }).venue ?? '';
  const found = buildDocumentHead(opening.identity, fieldText(fields, 'text') || fieldText(fields, 'title'), venue);
  return { ...opening, head: found, keys: headIndexKeys(found) };
});
/** For `corpus citations`: also says whether each paper's title can be searched for in references. */
export const work = fromEach((fields) => {
  const opening = readOpening(fields);
  return { ...opening, isCitable: isCitable(opening.identity.title ?? '', LEARNED_PARTS.titleScorer) };
});
export const references = fromEach((fields) =>
  fields.references ? toStringList(fields.references) : paperFromRecord(fields, 'whole', LEARNED_PARTS).references,
);
export const contents = fromEach((fields) => summarizeContents(paperFromRecord(fields, 'whole', LEARNED_PARTS)));
