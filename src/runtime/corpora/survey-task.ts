// What the corpus commands read from each stored paper. Plain text has to be segmented, which is most of their time.
import { copyOfRecord, type Identity, identityIn, paperOfRecord } from '../../core/input/paper-record.js';
import { isCitable } from '../../core/match/citations.js';
import { fingerprintOf } from '../../core/match/duplicates.js';
import { type Head, headOf, keysOf } from '../../core/match/head.js';
import { type Paper, textOf } from '../../core/paper/paper.js';
import { type Fields, stringsOf, textIn } from '../../core/records/fields.js';
import { publicationOf } from '../../core/records/publication.js';
import { documentLanguage } from '../../core/text/paper-language.js';
import { wordsOf } from '../../core/text/words.js';
import { LEARNED_PARTS } from '../readers/learned-parts.js';

export interface Fingerprinted {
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

export interface Readings {
  fingerprint: Fingerprinted;
  head: Fingerprinted & { head: Head; keys: number[] };
  work: Fingerprinted & { isCitable: boolean };
  references: string[];
  contents: Contents;
}

interface SurveyTask {
  reading: keyof Readings;
  records: Fields[];
}

function fromOpening<More>(moreOf: (paper: Paper, fields: Fields) => More): (fields: Fields) => Fingerprinted & More {
  return (fields) => {
    const paper = paperOfRecord(fields, 'opening', LEARNED_PARTS);
    return {
      fingerprint: fingerprintOf(copyOfRecord(fields, paper)),
      identity: identityIn(paper),
      ...moreOf(paper, fields),
    };
  };
}

function contentsOf(paper: Paper): Contents {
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

const READERS: { [Name in keyof Readings]: (fields: Fields) => Readings[Name] } = {
  fingerprint: fromOpening(() => ({})),
  head: fromOpening((paper, fields) => {
    const head = headOf(
      paper,
      textIn(fields, 'text') || textIn(fields, 'title'),
      publicationOf({ ...fields, publication: undefined }).venue ?? '',
    );
    return { head, keys: keysOf(head) };
  }),
  work: fromOpening(({ title }) => ({ isCitable: isCitable(title ?? '', LEARNED_PARTS.titleScorer) })),
  references: (fields) =>
    fields.references ? stringsOf(fields.references) : paperOfRecord(fields, 'whole', LEARNED_PARTS).references,
  contents: (fields) => contentsOf(paperOfRecord(fields, 'whole', LEARNED_PARTS)),
};

export function readRecords({ reading, records }: SurveyTask): unknown[] {
  return records.map((fields) => READERS[reading](fields));
}
