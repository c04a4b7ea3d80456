// What the corpus commands read from each stored paper. Plain text has to be segmented, which is most of their time.
import { copyOfRecord, paperOfRecord } from '../../core/input/paper-record.js';
import { isCitable } from '../../core/match/citations.js';
import { fingerprintOf } from '../../core/match/duplicates.js';
import { type Head, headOf, keysOf } from '../../core/match/head.js';
import type { Paper } from '../../core/paper/paper.js';
import { type Fields, stringsOf, textIn } from '../../core/records/fields.js';
import { LEARNED_PARTS } from '../readers/learned-parts.js';
import { venueOf } from './bibliography.js';

export interface Fingerprinted {
  fingerprint: number[];
}

export interface Readings {
  fingerprint: Fingerprinted;
  head: Fingerprinted & { head: Head; keys: number[] };
  work: Fingerprinted & { title: string; authors: string[]; isCitable: boolean };
  references: string[];
}

export interface SurveyTask {
  reading: keyof Readings;
  records: Fields[];
}

function fromOpening<More>(moreOf: (paper: Paper, fields: Fields) => More): (fields: Fields) => Fingerprinted & More {
  return (fields) => {
    const paper = paperOfRecord(fields, 'opening', LEARNED_PARTS);
    return { fingerprint: fingerprintOf(copyOfRecord(fields, paper)), ...moreOf(paper, fields) };
  };
}

const READERS: { [Name in keyof Readings]: (fields: Fields) => Readings[Name] } = {
  fingerprint: fromOpening(() => ({})),
  head: fromOpening((paper, fields) => {
    const head = headOf(paper, textIn(fields, 'text') || textIn(fields, 'title'), venueOf(fields));
    return { head, keys: keysOf(head) };
  }),
  work: fromOpening(({ title, authors }) => ({
    title: title ?? '',
    authors,
    isCitable: isCitable(title ?? '', LEARNED_PARTS.titleScorer),
  })),
  references: (fields) =>
    fields.references ? stringsOf(fields.references) : paperOfRecord(fields, 'whole', LEARNED_PARTS).references,
};

export function readRecords({ reading, records }: SurveyTask): unknown[] {
  return records.map((fields) => READERS[reading](fields));
}
