// A stored paper is the sum of its edits, one for each import that named it. Undoing an import leaves its edit out.
import { normalise } from '../text/normalise.js';
import { type Fields, isBlank } from './fields.js';
import { type Labelling, labellingOf, without } from './labelling.js';

export interface Edit {
  /** `text` puts the paper into the corpus, `patch` only changes a paper that is there, and `removal` takes it out. */
  kind: 'text' | 'patch' | 'removal';
  /** A null removes its field. */
  fields: Fields;
  /** Null leaves the labels as they are. */
  labels: string[] | null;
  /** The labels that the paper is known to lack, as an export carries them. If absent, they stay as they are. */
  not?: string[] | null;
  /** True where the labels are a file's keywords, and so no verdict on the labels that are not among them. */
  areKeywords?: boolean;
  rowHash?: string | null;
}

/** Its labels are those that the imports gave. A decision may outrank them. */
export interface MergedPaper extends Labelling {
  fields: Fields;
  /** `undone` is a paper that has lost every edit with text. */
  state: 'present' | 'removed' | 'undone';
}

function leavesAsStored(name: string, stored: unknown, given: unknown): boolean {
  if (stored === undefined || given === null) return false;
  if (stored === null) return isBlank(given);
  if (name === 'id' || isBlank(given)) return true;
  // A sheet of answers has normalised text, which must not cost a stored title its "10⁶".
  return typeof stored === 'string' && typeof given === 'string' && normalise(stored) === given;
}

/** One patch with the effect of two in turn. It keeps their nulls. */
export function combinePatches(earlier: Fields, later: Fields): Fields {
  // A map, since a field may be called `__proto__`.
  const fields = new Map(Object.entries(earlier));
  for (const [name, value] of Object.entries(later))
    if (value !== undefined && !leavesAsStored(name, fields.get(name), value)) fields.set(name, value);
  return Object.fromEntries(fields);
}

/** What a patch lacks or leaves empty stays as it is stored, and a null removes its field. */
export function mergeFields(stored: Fields | undefined, patch: Fields): Fields {
  const merged = stored ? combinePatches(stored, patch) : patch;
  return Object.values(merged).includes(null)
    ? Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== null))
    : merged;
}

/** Takes the edits oldest first. */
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
  return { fields: fields ?? {}, ...labellingOf(labels, not), state };
}

export function areSameLabels(one: readonly string[], other: readonly string[]): boolean {
  return one.length === other.length && without(one, other).length === 0;
}
