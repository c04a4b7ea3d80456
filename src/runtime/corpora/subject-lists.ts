// Annif's lists of subjects in an import. Each labels the text file of its name, in whichever order the two arrive. The one
// that is named subjects.tsv is the vocabulary, and becomes the corpus's scheme.
import type { Scheme } from '../../core/records/scheme.js';
import { distinctSubjects, type Subject } from '../../core/records/subjects.js';
import type { Problem } from './import-report.js';

const VOCABULARY_NAME = /(?:^|[\\/])subjects\.tsv(?:\.gz)?$/i;

function stemOf(file = ''): string {
  return file.replace(/\.\w+$/, '');
}

export class SubjectLists {
  readonly #lists = new Map<string, { file?: string; subjects: Subject[] }>();
  readonly #papers = new Set<string>();

  /** A `.tsv` has URIs, and wins over a `.key` of the same name. */
  addList(file: string | undefined, subjects: Subject[]): void {
    if (!this.#lists.has(stemOf(file)) || !/\.key$/i.test(file ?? ''))
      this.#lists.set(stemOf(file), { file, subjects });
  }

  addPaper(file: string | undefined): void {
    this.#papers.add(stemOf(file));
  }

  labelsOf(file: string | undefined): string[] | undefined {
    return this.#lists.get(stemOf(file))?.subjects.map(({ label }) => label);
  }

  /** What becomes of the lists that label no paper. */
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
