// The operations by which the corpus commands extract data from each stored paper. Segmenting plain text takes most of
// their time.
import { copyOfRecord, type Identity, identityIn, paperOfRecord } from '../../core/input/paper-record.js';
import { isCitable } from '../../core/match/citations.js';
import { fingerprintOf } from '../../core/match/duplicates.js';
import { headOf, keysOf } from '../../core/match/head.js';
import { type Paper, textOf } from '../../core/paper/paper.js';
import { type Fields, stringsOf, textIn } from '../../core/records/fields.js';
import { publicationOf } from '../../core/records/publication.js';
import { documentLanguage } from '../../core/text/paper-language.js';
import { wordsOf } from '../../core/text/words.js';
import { LEARNED_PARTS } from '../readers/learned-parts.js';

interface Fingerprinted {
  fingerprint: number[];
  identity: Identity;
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
  const paper = paperOfRecord(fields, 'opening', LEARNED_PARTS);
  return { fingerprint: fingerprintOf(copyOfRecord(fields, paper)), identity: identityIn(paper) };
}

function summarizeContents(paper: Paper): Contents {
  const missing: string[] = (['authors', 'references'] as const).filter((list) => paper[list].length === 0);
  for (const part of ['introduction', 'conclusion'] as const) if (!textOf(paper, part)) missing.push(part);
  const words: Contents['words'] = {};
  for (const part of ['title', 'abstract', 'body'] as const) {
    const text = part === 'abstract' ? paper.abstract : textOf(paper, part);
    if (text) words[part] = wordsOf(text).length;
    else missing.push(part);
  }
  return { language: documentLanguage(paper), missing, words };
}

export const fingerprint = fromEach(readOpening);
/** For `corpus label`: also reads the head of each paper, and the keys under which it is indexed. */
export const head = fromEach((fields) => {
  const opening = readOpening(fields);
  const venue = publicationOf({ ...fields, publication: undefined }).venue ?? '';
  const found = headOf(opening.identity, textIn(fields, 'text') || textIn(fields, 'title'), venue);
  return { ...opening, head: found, keys: keysOf(found) };
});
/** For `corpus citations`: also says whether each paper's title can be searched for in references. */
export const work = fromEach((fields) => {
  const opening = readOpening(fields);
  return { ...opening, isCitable: isCitable(opening.identity.title ?? '', LEARNED_PARTS.titleScorer) };
});
export const references = fromEach((fields) =>
  fields.references ? stringsOf(fields.references) : paperOfRecord(fields, 'whole', LEARNED_PARTS).references,
);
export const contents = fromEach((fields) => summarizeContents(paperOfRecord(fields, 'whole', LEARNED_PARTS)));
