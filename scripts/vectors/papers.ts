// The papers that the table learns from. It learns from none of their labels but the catalogue's subjects.
import { join } from 'node:path';
import { emptyPaper, type Paper } from '#src/core/paper/paper.js';
import { readRecords } from '../sources.js';

export interface TablePaper {
  paper: Paper;
  keyphrases: string[];
  /** Of a catalogue's record. */
  subjects: string[];
}

export interface TablePapers {
  /** arXiv's papers come late, so that the first `EVERY_FIELD` have some of every field and not too many of any. */
  english: TablePaper[];
  german: TablePaper[];
}

export const EVERY_FIELD = 120_000;

interface DataRecord {
  title: string;
  abstract: string;
  labels: string[];
  language?: string;
  keyphrases?: string[];
}

export function readTablePapers(dataFolder: string, subjectsFolder: string): TablePapers {
  const read = (path: string): DataRecord[] => readRecords(path) as unknown as DataRecord[];
  const readData = (name: string): DataRecord[] => read(join(dataFolder, `${name}.jsonl.gz`));
  // Some test papers come from the catalogue's training file. Their titles are read only to leave them out.
  const titles = new Set(['fields/test', 'languages/test'].flatMap(readData).map(({ title }) => title));
  const unseen = (records: readonly DataRecord[]): TablePaper[] =>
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
