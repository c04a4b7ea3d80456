// Papers, by their numbers, in groups that are joined one by one (union-find). A group goes by its lowest number.

export class DisjointSets {
  readonly #parents: Int32Array;

  constructor(count: number) {
    this.#parents = new Int32Array(count).map((_, paper) => paper);
  }

  /** The first paper of this one's group. */
  rootOf(paper: number): number {
    const parents = this.#parents;
    let root = paper;
    for (; parents[root] !== root; root = parents[root]) parents[root] = parents[parents[root]];
    return root;
  }

  /** Makes one group of the groups of these papers, of which there is at least one. */
  join(papers: readonly number[]): void {
    const roots = papers.map((paper) => this.rootOf(paper));
    const first = roots.reduce((a, b) => Math.min(a, b));
    for (const root of roots) this.#parents[root] = first;
  }

  /** For each paper, the first of its group. */
  roots(): Int32Array {
    return this.#parents.map((_, paper) => this.rootOf(paper));
  }
}

/** The groups that two ways of grouping the same papers make together. Each goes by the first papers of its groups. */
export function mergeGroups(one: Int32Array, other: Int32Array | undefined): Int32Array {
  if (!other) return one;
  const sets = new DisjointSets(one.length);
  for (let paper = 0; paper < one.length; paper++) sets.join([paper, one[paper], other[paper]]);
  return sets.roots();
}
