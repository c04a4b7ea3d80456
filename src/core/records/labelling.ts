// What is known of a paper's labels, and how a person's decisions change that.

export interface Labelling {
  labels: string[];
  /** The labels that the paper is known not to have. They imply nothing about other labels, and never form a class. */
  not: string[];
}

/** What a person's decision says about a paper's labels. */
export interface DecidedLabels {
  /** All of the paper's labels. Null for a decision that only rejects labels. */
  labels: string[] | null;
  not: string[];
}

export function without(labels: readonly string[], others: readonly string[]): string[] {
  if (others.length === 0) return [...labels];
  const unwanted = new Set(others);
  return labels.filter((label) => !unwanted.has(label));
}

/** Combines given and rejected labels. If imports both give and reject a label, the paper has it. */
export function reconcileLabelling(labels: string[], not: string[]): Labelling {
  return { labels, not: not.length > 0 ? without(not, labels) : not };
}

/**
 * Applies a decision. A decision with labels replaces everything known before. A decision that only rejects labels
 * removes them, and adds them to `not`.
 */
export function afterDecision(before: Labelling, { labels, not }: DecidedLabels): Labelling {
  if (labels) return { labels, not };
  return { labels: without(before.labels, not), not: [...new Set([...before.not, ...not])].sort() };
}
