// The labelled papers that is-cs, fields, arxiv and nlp learn from together.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Label } from '#src/core/learn/scoring/model.js';
import { fnv1aHash } from '#src/core/text/hash.js';
import { readRecords } from '../sources.js';

export type SubjectCollection = 'arxiv' | 'fields' | 'other-fields' | 'nlp';

/** A list of labels is empty if the paper's collection does not have that kind of label. */
export interface SubjectPaper {
  title?: string;
  abstract?: string;
  collection: SubjectCollection;
  /** Undefined for a preprint server or a catalogue, which holds papers of every kind. */
  journal?: string;
  isCs: boolean;
  categories: string[];
  fields: string[];
  topics: string[];
}

interface SubjectDataRecord {
  title?: string;
  abstract?: string;
  labels: string[];
  categories?: string[];
  field?: string;
  venue?: string;
}

export const COMPUTER_SCIENCE = 'computer-science';
const NO_JOURNAL = /^(?:TIB|arXiv|ChemRxiv|PsyArxiv|SocArxiv|OHSUMED)/i;

/** An arXiv category has the field of the first pattern that it matches, or physics if it matches none. */
const FIELDS_OF_ARXIV: readonly [RegExp, string][] = [
  [/^cs\./, COMPUTER_SCIENCE],
  [/^(?:math|stat)\./, 'mathematics'],
  [/^eess\./, 'engineering'],
  [/^(?:econ|q-fin)\./, 'economics'],
  [/^q-bio\./, 'biology'],
  [/^cond-mat\.mtrl-sci$/, 'materials-science'],
  [/^physics\.chem-ph$/, 'chemistry'],
  [/^physics\.(?:ao|geo)-ph$/, 'earth-science'],
];

function categoryToField(category: string): string {
  return FIELDS_OF_ARXIV.find(([pattern]) => pattern.test(category))?.[1] ?? 'physics';
}

/** A pseudo-random number from 0 to 1 that is the same for all the papers of a journal. */
export function journalDraw({ journal, title }: SubjectPaper): number {
  return (Math.imul(fnv1aHash(journal ?? title ?? ''), 0x9e3779b1) >>> 0) / 2 ** 32;
}

/** A paper with no labels yet. */
function unlabelled(collection: SubjectCollection, { title, abstract, venue }: SubjectDataRecord): SubjectPaper {
  const journal = venue && !NO_JOURNAL.test(venue) ? venue : undefined;
  return { title, abstract, collection, journal, isCs: false, categories: [], fields: [], topics: [] };
}

/** Reads a TSV file with a header row, and columns for the label and its display name. */
export function readLabels(path: string): Label[] {
  const rows = readFileSync(path, 'utf8').trim().split('\n').slice(1);
  return rows.map((row) => row.split('\t')).map(([label, name]) => ({ label, name }));
}

/** A paper that is in two collections is taken once, with the labels of both. */
export function readSubjectPapers(folder: string): SubjectPaper[] {
  const read = (name: string): SubjectDataRecord[] =>
    readRecords(join(folder, `${name}.jsonl.gz`)) as unknown as SubjectDataRecord[];
  const papers: SubjectPaper[] = [];
  const byTitle = new Map<string | undefined, SubjectPaper>();
  const fieldsOfJournal = new Map<string | undefined, string[]>();
  for (const record of read('fields/train')) {
    const paper = {
      ...unlabelled('fields', record),
      fields: record.labels,
      isCs: record.labels[0] === COMPUTER_SCIENCE,
    };
    papers.push(paper);
    byTitle.set(record.title, paper);
    if (paper.journal) fieldsOfJournal.set(paper.journal, record.labels);
  }
  for (const record of [1, 2, 3, 4].flatMap((part) => read(`arxiv/train-${part}`))) {
    const { categories = [], labels } = record;
    const known = byTitle.get(record.title);
    const fields = [...new Set(categories.map(categoryToField))];
    if (known) known.categories = categories;
    else papers.push({ ...unlabelled('arxiv', record), categories, fields, isCs: labels[0] === 'cs' });
  }
  for (const record of read('other-fields/train').filter(({ title }) => !byTitle.has(title))) {
    const { field = '', venue, labels } = record;
    const isCs = labels[0] === 'cs';
    // Social science covers several fields, so use the field of the paper's journal if that is known.
    const fields = field === 'social-science' ? (fieldsOfJournal.get(venue) ?? []) : [field];
    // All its computer science comes from a few conferences. Drop their venue, so that folds split them by paper.
    papers.push({ ...unlabelled('other-fields', isCs ? { ...record, venue: undefined } : record), fields, isCs });
  }
  for (const record of read('nlp/train'))
    papers.push({ ...unlabelled('nlp', record), topics: record.labels, fields: [COMPUTER_SCIENCE], isCs: true });
  return papers;
}
