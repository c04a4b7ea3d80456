// The records of a corpus that are copies of one paper, for a review.
import { DuplicateFinder, fingerprintOf, membersOf } from '../match/duplicates.js';
import { lettersOf } from '../match/names.js';
import { isCopy, samePapers } from '../match/same-paper.js';
import { describeRecord } from './description.js';
import type { Fields } from './fields.js';

const KEY_CHARACTERS = 200;

function textOf(fields: Fields): string {
  const { title, abstract, body } = describeRecord(fields);
  return `${title ?? ''} ${abstract} ${body}`;
}

/** It compares the papers that `dedupe` would compare, and those that have one title. */
export class CopyFinder {
  readonly #fieldsAt: (paper: number) => Fields;
  readonly #byText = new DuplicateFinder();
  readonly #firstWithTitle = new Map<string, number>();
  readonly #namesakes: number[] = [];

  /** Papers are numbered in the order in which they are added. */
  constructor(fieldsAt: (paper: number) => Fields) {
    this.#fieldsAt = fieldsAt;
  }

  add(fields: Fields): void {
    const { title, abstract, authors } = describeRecord(fields);
    this.#byText.add(fingerprintOf({ title, authors, text: textOf(fields) }));
    const [key, paper] = [lettersOf((title ?? abstract).slice(0, KEY_CHARACTERS)), this.#namesakes.length];
    if (key && !this.#firstWithTitle.has(key)) this.#firstWithTitle.set(key, paper);
    this.#namesakes.push(this.#firstWithTitle.get(key) ?? paper);
  }

  /** For each paper, the first that is a copy of it, or itself. */
  firstCopies(): Int32Array {
    const first = Int32Array.from(this.#namesakes.keys());
    const rootOf = (paper: number): number => (first[paper] === paper ? paper : rootOf(first[paper]));
    const likeTexts = this.#byText.groups((paper) => textOf(this.#fieldsAt(paper)));
    for (const candidates of [...membersOf(Int32Array.from(this.#namesakes)), ...membersOf(likeTexts)]) {
      for (const group of samePapers(candidates, (paper) => describeRecord(this.#fieldsAt(paper)), isCopy)) {
        const roots = group.map(rootOf);
        const earliest = roots.reduce((a, b) => Math.min(a, b));
        for (const root of roots) first[root] = earliest;
      }
    }
    return first.map((_, paper) => rootOf(paper));
  }
}
