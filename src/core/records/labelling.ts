// What is known of a paper's labels, and how a person's decisions change that.

export interface Labelling {
  labels: string[];
  /** Labels that it is known to lack. They say nothing of any other label, and are never a class. */
  not: string[];
}

export interface Ruling {
  /** All of the paper's labels. Null for a decision that only says no. */
  labels: string[] | null;
  not: string[];
}

export function without(labels: readonly string[], others: readonly string[]): string[] {
  if (others.length === 0) return [...labels];
  const unwanted = new Set(others);
  return labels.filter((label) => !unwanted.has(label));
}

/** Where imports both give and deny a label, the paper has it. */
export function labellingOf(labels: string[], not: string[]): Labelling {
  return { labels, not: not.length > 0 ? without(not, labels) : not };
}

/** A decision with labels replaces all that was known. One that only says no takes those labels away. */
export function afterDecision(before: Labelling, { labels, not }: Ruling): Labelling {
  if (labels) return { labels, not };
  return { labels: without(before.labels, not), not: [...new Set([...before.not, ...not])].sort() };
}
