// A stored paper is the result of applying its edits in order, one for each import that mentioned it. Undoing an import
// applies them again without that import's edit.
import { normalise } from '../text/normalise.js';
import { type Fields, isBlank } from './fields.js';
import { type Labelling, reconcileLabelling, without } from './labelling.js';

export interface Edit {
  /** `text` puts the paper into the corpus, `patch` only changes a paper that is there, and `removal` takes it out. */
  kind: 'text' | 'patch' | 'removal';
  /** A null removes its field. */
  fields: Fields;
  /** Null leaves the labels as they are. */
  labels: string[] | null;
  /** The labels that the paper is known not to have, from a papersift export. If absent, they are unchanged. */
  not?: string[] | null;
  /** True if the labels are a file's keywords. The absence of a label is then no evidence against it. */
  areKeywords?: boolean;
  rowHash?: string | null;
}

/** A paper with all its edits applied. Its labels come from the imports, and a decision may override them. */
export interface MergedPaper extends Labelling {
  fields: Fields;
  /** `undone` means that every import that supplied the paper's text has been undone. */
  state: 'present' | 'removed' | 'undone';
}

function keepsStoredValue(name: string, stored: unknown, incoming: unknown): boolean {
  if (stored === undefined || incoming === null) return false;
  if (stored === null) return isBlank(incoming);
  if (name === 'id' || isBlank(incoming)) return true;
  // A table of answers has normalised text, which must not overwrite characters such as "10⁶" in a stored title.
  return typeof stored === 'string' && typeof incoming === 'string' && normalise(stored) === incoming;
}

/** Combines two patches into one with the same effect. Their nulls are kept. */
export function combinePatches(earlier: Fields, later: Fields): Fields {
  // A map, since a field may be called `__proto__`.
  const fields = new Map(Object.entries(earlier));
  for (const [name, value] of Object.entries(later))
    if (value !== undefined && !keepsStoredValue(name, fields.get(name), value)) fields.set(name, value);
  return Object.fromEntries(fields);
}

/**
 * Applies a patch. A field that the patch lacks or leaves empty keeps its stored value, and a null removes the field.
 */
export function mergeFields(stored: Fields | undefined, patch: Fields): Fields {
  const merged = stored ? combinePatches(stored, patch) : patch;
  return Object.values(merged).includes(null)
    ? Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== null))
    : merged;
}

/** Applies a paper's edits, which must be ordered oldest first. */
export function mergeEdits(edits: Iterable<Edit>): MergedPaper {
  let fields: Fields | undefined;
  let [labels, not]: string[][] = [[], []];
  let state: MergedPaper['state'] = 'undone';
  for (const edit of edits) {
    // `labelMatch` says that `corpus label` gave the labels, which stops being true when others replace them.
    const isOutdated = edit.labels && fields?.labelMatch && !edit.fields.labelMatch;
    fields = mergeFields(fields, isOutdated ? { ...edit.fields, labelMatch: null } : edit.fields);
    labels = edit.labels ?? labels;
    not = edit.not ?? not;
    if (edit.kind === 'text') state = 'present';
    if (edit.kind === 'removal' && state === 'present') state = 'removed';
  }
  return { fields: fields ?? {}, ...reconcileLabelling(labels, not), state };
}

export function areSameLabels(one: readonly string[], other: readonly string[]): boolean {
  return one.length === other.length && without(one, other).length === 0;
}
