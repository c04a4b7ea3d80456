// The papers that the table is trained on. Their labels are not used, except for the catalogue's subjects.
import { join } from 'node:path';
import { emptyPaper, type Paper } from '#src/core/paper/paper.js';
import { readRecords } from '../sources.js';

export interface TablePaper {
  paper: Paper;
  keyphrases: string[];
  /** Empty unless the paper is a record of the catalogue. */
  subjects: string[];
}

export interface TablePapers {
  /** arXiv's papers come near the end, so that the first `EVERY_FIELD` papers cover all fields fairly evenly. */
  english: TablePaper[];
  german: TablePaper[];
}

export const EVERY_FIELD = 120_000;

interface TableDataRecord {
  title: string;
  abstract: string;
  labels: string[];
  language?: string;
  keyphrases?: string[];
}

export function readTablePapers(dataFolder: string, subjectsFolder: string): TablePapers {
  const read = (path: string): TableDataRecord[] => readRecords(path) as unknown as TableDataRecord[];
  const readData = (name: string): TableDataRecord[] => read(join(dataFolder, `${name}.jsonl.gz`));
  // Some test papers come from the catalogue's training file. Their titles are read only to leave them out.
  const titles = new Set(['fields/test', 'languages/test'].flatMap(readData).map(({ title }) => title));
  const unseen = (records: readonly TableDataRecord[]): TablePaper[] =>
    records.flatMap(({ title, abstract, labels, language, keyphrases = [] }) => {
      if (titles.has(title)) return [];
      titles.add(title);
      return { paper: { ...emptyPaper(), title, abstract }, keyphrases, subjects: language ? labels : [] };
    });
  const catalogue = read(join(subjectsFolder, 'train.jsonl'));
  const english = unseen([
    ...['fields/train', 'nlp/train', 'other-fields/train'].flatMap(readData),
    ...catalogue.filter(({ language }) => language === 'en'),
    ...[1, 2, 3, 4].flatMap((part) => readData(`arxiv/train-${part}`)),
    ...readData('keyphrases/inspec-train'),
  ]);
  return { english, german: unseen(catalogue.filter(({ language }) => language === 'de')) };
}
