// The records of a corpus that are copies of one paper, for a review.
import { type Description, wholeText } from '../match/comparison.js';
import { DisjointSets } from '../match/disjoint-sets.js';
import { DuplicateFinder, fingerprintOf, membersOf } from '../match/duplicates.js';
import { lettersOf } from '../match/names.js';
import { isCopy, samePapers } from '../match/same-paper.js';
import { describeRecord } from './description.js';
import type { Fields } from './fields.js';

const KEY_CHARACTERS = 200;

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
    const description = describeRecord(fields);
    const { title, abstract, authors } = description;
    this.#byText.add(fingerprintOf({ title, authors, text: wholeText(description) }));
    const [key, paper] = [lettersOf((title ?? abstract).slice(0, KEY_CHARACTERS)), this.#namesakes.length];
    if (key && !this.#firstWithTitle.has(key)) this.#firstWithTitle.set(key, paper);
    this.#namesakes.push(this.#firstWithTitle.get(key) ?? paper);
  }

  /** For each paper, the first that is a copy of it, or itself. */
  firstCopies(): Int32Array {
    const sets = new DisjointSets(this.#namesakes.length);
    const describe = (paper: number): Description => describeRecord(this.#fieldsAt(paper));
    const likeTexts = this.#byText.groups((paper) => wholeText(describe(paper)));
    for (const candidates of [...membersOf(Int32Array.from(this.#namesakes)), ...membersOf(likeTexts)])
      for (const group of samePapers(candidates, describe, isCopy)) sets.join(group);
    return sets.roots();
  }
}
