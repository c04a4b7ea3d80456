// Handles Annif's subject files in an import. Each labels the text file with the same base name, whichever of the two
// arrives first. A file named subjects.tsv is the vocabulary, and becomes the corpus's scheme.
import type { Scheme } from '../../core/records/scheme.js';
import { distinctSubjects, type Subject } from '../../core/records/subjects.js';
import type { Problem } from './import-report.js';

const VOCABULARY_NAME = /(?:^|[\\/])subjects\.tsv(?:\.gz)?$/i;

function stripExtension(file = ''): string {
  return file.replace(/\.\w+$/, '');
}

export class SubjectLists {
  readonly #lists = new Map<string, { file?: string; subjects: Subject[] }>();
  readonly #papers = new Set<string>();

  /** A `.tsv` has URIs, and wins over a `.key` of the same name. */
  addList(file: string | undefined, subjects: Subject[]): void {
    if (!this.#lists.has(stripExtension(file)) || !/\.key$/i.test(file ?? ''))
      this.#lists.set(stripExtension(file), { file, subjects });
  }

  addPaper(file: string | undefined): void {
    this.#papers.add(stripExtension(file));
  }

  findLabels(file: string | undefined): string[] | undefined {
    return this.#lists.get(stripExtension(file))?.subjects.map(({ label }) => label);
  }

  /** Sorts out the lists that match no paper: one may be the vocabulary, and the rest are reported as problems. */
  leftOver(): { vocabulary?: Scheme; problems: Problem[] } {
    const lists = [...this.#lists].filter(([stem]) => !this.#papers.has(stem)).map(([, list]) => list);
    const vocabulary = lists.find(({ file, subjects }) => subjects.length > 1 && VOCABULARY_NAME.test(file ?? ''));
    const reason =
      'It lists links or subjects, and no text file has its name. If it is a vocabulary, name it subjects.tsv.';
    return {
      vocabulary: vocabulary && { labels: distinctSubjects(vocabulary.subjects) },
      problems: lists.filter((list) => list !== vocabulary).map(({ file }) => ({ file, line: 1, reason })),
    };
  }
}
