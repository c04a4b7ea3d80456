// The labels that a corpus allows.
import { type Static, Type } from '@sinclair/typebox';
import { DescribedLabel } from '../paper/label.js';
import { normalise } from '../text/normalise.js';
import { foldedLabel, Spellings } from './labels.js';
import type { UnknownLabels } from './unknown-labels.js';

export const Scheme = Type.Object(
  {
    multiLabel: Type.Optional(Type.Boolean({ description: 'By default, whether any paper has more than one label.' })),
    labels: Type.Array(DescribedLabel, {
      minItems: 2,
      description: 'The labels that papers may have, with their names. No others are allowed.',
    }),
    deprecated: Type.Optional(
      Type.Array(
        Type.Object(
          { label: Type.String({ minLength: 1 }), replacedBy: Type.Array(Type.String()) },
          { additionalProperties: false },
        ),
        { description: 'Labels that are no longer in use. Papers with such a label get its replacements.' },
      ),
    ),
  },
  { additionalProperties: false, examples: [{ labels: [{ label: 'relevant' }, { label: 'irrelevant' }] }] },
);
export type Scheme = Static<typeof Scheme>;

function twoClassScheme(...labels: [label: string, name: string][]): Scheme {
  return { multiLabel: false, labels: labels.map(([label, name]) => ({ label, name })) };
}

/**
 * The routes look up these models' labels by name, so the models, and any corpus of the same name, must have exactly
 * these labels.
 */
export const FIXED_SCHEMES: ReadonlyMap<string, Scheme> = new Map([
  ['is-cs', twoClassScheme(['cs', 'Computer science'], ['non-cs', 'Not computer science'])],
  ['research-paper', twoClassScheme(['paper', 'Research paper'], ['other', 'Other document'])],
]);

const LISTED_LABELS = 12;

interface Lookups {
  allowed: ReadonlyMap<string, DescribedLabel>;
  replacements: ReadonlyMap<string, readonly string[]>;
  /** From a lower-case name to its label, or to null if several labels share the name. Built on first use. */
  byName?: Map<string, string | null>;
  /** From a folded label to its spelling in the scheme. Built on first use. */
  byFolded?: Map<string, string>;
}

const lookups = new WeakMap<Scheme, Lookups>();

function cachedLookups(scheme: Scheme): Lookups {
  const known = lookups.get(scheme) ?? {
    allowed: new Map(scheme.labels.map((it) => [it.label, it])),
    replacements: new Map(scheme.deprecated?.map(({ label, replacedBy }) => [label, replacedBy])),
  };
  lookups.set(scheme, known);
  return known;
}

/** Maps labels to their display names. Labels with no separate display name are left out. */
export function displayNames(scheme: Scheme, labels: readonly string[]): Record<string, string> {
  const { allowed } = cachedLookups(scheme);
  const named = labels.map((label) => [label, allowed.get(label)?.name ?? label]);
  return Object.fromEntries(named.filter(([label, name]) => name !== label));
}

/**
 * Unifies labels to a scheme's spellings. A scheme's labels may differ only in case, as URIs can, so an exact match is
 * never respelled.
 */
export function createSchemeSpellings(scheme: Scheme | null): Spellings {
  if (!scheme) return new Spellings();
  return new Spellings([], (label) => {
    const known = cachedLookups(scheme);
    if (known.allowed.has(label) || known.replacements.has(label)) return label;
    known.byFolded ??= new Map(
      [...known.allowed.keys(), ...known.replacements.keys()].reverse().map((it) => [foldedLabel(it), it]),
    );
    return known.byFolded.get(foldedLabel(label));
  });
}

/** Annif's `.key` files, and some of its JSON, give a subject by its name. */
function labelNamed(scheme: Scheme, text: string): string | undefined {
  const known = cachedLookups(scheme);
  if (!known.byName) {
    known.byName = new Map();
    for (const { label, name, names = {} } of scheme.labels)
      for (const key of [name ?? [], Object.values(names)].flat().map((it) => normalise(it).toLowerCase()))
        known.byName.set(key, known.byName.has(key) && known.byName.get(key) !== label ? null : label);
  }
  return known.byName.get(text.toLowerCase()) ?? undefined;
}

/**
 * Maps a paper's labels onto a scheme, and sorts them. A display name becomes its label, if only one label has that
 * name. A deprecated label becomes its replacements, which may be deprecated in turn.
 *
 * Any other label is dropped and counted in `unknown`. Without `unknown` it is kept, so that the caller can refuse it.
 * The fixed schemes always keep it, since a third label there means that the corpus is of the wrong kind.
 */
export function fitToScheme(scheme: Scheme | null, labels: readonly string[], unknown?: UnknownLabels): string[] {
  if (!scheme || [...FIXED_SCHEMES.values()].includes(scheme)) return [...labels];
  const { allowed, replacements } = cachedLookups(scheme);
  const [fitted, unknownLabels] = [new Set<string>(), [] as string[]];
  for (const label of labels) {
    const isKnown = allowed.has(label) || replacements.has(label);
    const reached = new Set([isKnown ? label : (labelNamed(scheme, label) ?? label)]);
    for (const it of reached) if (!allowed.has(it)) for (const next of replacements.get(it) ?? []) reached.add(next);
    const live = [...reached].filter((it) => allowed.has(it));
    if (live.length === 0) unknownLabels.push(label);
    for (const it of live) fitted.add(it);
  }
  unknown?.add(unknownLabels);
  return [...fitted, ...(unknown ? [] : unknownLabels)].sort();
}

/**
 * Explains why a paper's labels, or its rejected labels (`not`), violate a scheme. Undefined if they do not. Even a
 * single-label scheme allows any number of rejected labels.
 */
export function schemeProblem(
  scheme: Scheme | null,
  labels: readonly string[],
  not: readonly string[] = [],
): string | undefined {
  if (!scheme) return undefined;
  const { allowed } = cachedLookups(scheme);
  const unknownLabel = labels.find((label) => !allowed.has(label));
  if (unknownLabel !== undefined) {
    const listed = scheme.labels
      .slice(0, LISTED_LABELS)
      .map(({ label }) => label)
      .join(', ');
    return `The label "${unknownLabel}" is not in the scheme, which has ${listed}${scheme.labels.length > LISTED_LABELS ? ' and more' : ''}.`;
  }
  return scheme.multiLabel === false && labels.length > 1
    ? `A paper has ${labels.length} labels, and the scheme allows one.`
    : not.map((label) => schemeProblem(scheme, [label])).find(Boolean);
}

/** Counts in `unknown` the stored papers' labels that a new scheme does not allow. */
export function countLabelsOutsideScheme(
  scheme: Scheme,
  labelCounts: Record<string, number>,
  unknown: UnknownLabels,
): void {
  const { allowed } = cachedLookups(scheme);
  for (const [label, papers] of Object.entries(labelCounts))
    if (!allowed.has(fitToScheme(scheme, [label])[0])) unknown.add([label], papers);
}

/** Whether a paper's rejected labels (`not`) cover the whole scheme, so that the paper belongs to no class. */
export function lacksAll({ labels }: Scheme, not: readonly string[]): boolean {
  return not.length >= labels.length && labels.every(({ label }) => not.includes(label));
}
