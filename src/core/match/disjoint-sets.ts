// Union-find over papers' numbers. A group is identified by its lowest number.

export class DisjointSets {
  readonly #parents: Int32Array;

  constructor(count: number) {
    this.#parents = new Int32Array(count).map((_, paper) => paper);
  }

  /** The lowest number in a paper's group. */
  findRoot(paper: number): number {
    const parents = this.#parents;
    let root = paper;
    for (; parents[root] !== root; root = parents[root]) parents[root] = parents[parents[root]];
    return root;
  }

  /** Merges the groups of these papers. The list must not be empty. */
  join(papers: readonly number[]): void {
    const roots = papers.map((paper) => this.findRoot(paper));
    const first = roots.reduce((a, b) => Math.min(a, b));
    for (const root of roots) this.#parents[root] = first;
  }

  /** For each paper, the lowest number in its group. */
  roots(): Int32Array {
    return this.#parents.map((_, paper) => this.findRoot(paper));
  }
}

/**
 * Combines two groupings of the same papers. Each array, like the result, gives the first paper of each paper's group.
 */
export function mergeGroups(one: Int32Array, other: Int32Array | undefined): Int32Array {
  if (!other) return one;
  const sets = new DisjointSets(one.length);
  for (let paper = 0; paper < one.length; paper++) sets.join([paper, one[paper], other[paper]]);
  return sets.roots();
}
