// Finds the records of a corpus that are copies of the same paper, so that a review can treat them as one.
import { type ComparablePaper, wholeText } from '../match/comparison.js';
import { DisjointSets } from '../match/disjoint-sets.js';
import { computeFingerprint, DuplicateFinder, listGroupMembers } from '../match/duplicates.js';
import { toLetterKey } from '../match/names.js';
import { isCopy, samePapers } from '../match/same-paper.js';
import { describeRecord } from './description.js';
import type { Fields } from './fields.js';

const KEY_CHARACTERS = 200;

/** Compares the pairs of papers that `dedupe` would compare, and also papers that share a title. */
export class CopyFinder {
  readonly #fieldsAt: (paper: number) => Fields;
  readonly #byText = new DuplicateFinder();
  readonly #firstWithTitle = new Map<string, number>();
  /** For each paper, the first paper with the same title. */
  readonly #firstWithSameTitle: number[] = [];

  /** Papers are numbered in the order in which they are added. */
  constructor(fieldsAt: (paper: number) => Fields) {
    this.#fieldsAt = fieldsAt;
  }

  add(fields: Fields): void {
    const description = describeRecord(fields);
    const { title, abstract, authors } = description;
    this.#byText.add(computeFingerprint({ title, authors, text: wholeText(description) }));
    const [key, paper] = [toLetterKey((title ?? abstract).slice(0, KEY_CHARACTERS)), this.#firstWithSameTitle.length];
    if (key && !this.#firstWithTitle.has(key)) this.#firstWithTitle.set(key, paper);
    this.#firstWithSameTitle.push(this.#firstWithTitle.get(key) ?? paper);
  }

  /** For each paper, the number of the first paper among its copies. A paper with no copies gets its own number. */
  firstCopies(): Int32Array {
    const sets = new DisjointSets(this.#firstWithSameTitle.length);
    const describe = (paper: number): ComparablePaper => describeRecord(this.#fieldsAt(paper));
    const textGroups = this.#byText.groups((paper) => wholeText(describe(paper)));
    for (const candidates of [
      ...listGroupMembers(Int32Array.from(this.#firstWithSameTitle)),
      ...listGroupMembers(textGroups),
    ])
      for (const group of samePapers(candidates, describe, isCopy)) sets.join(group);
    return sets.roots();
  }
}
