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
      description: 'The only labels that papers may have, and their names.',
    }),
    deprecated: Type.Optional(
      Type.Array(
        Type.Object(
          { label: Type.String({ minLength: 1 }), replacedBy: Type.Array(Type.String()) },
          { additionalProperties: false },
        ),
        { description: 'Labels that are no longer given. Their papers go to their replacements.' },
      ),
    ),
  },
  { additionalProperties: false, examples: [{ labels: [{ label: 'relevant' }, { label: 'irrelevant' }] }] },
);
export type Scheme = Static<typeof Scheme>;

function either(...labels: [label: string, name: string][]): Scheme {
  return { multiLabel: false, labels: labels.map(([label, name]) => ({ label, name })) };
}

/** The routes read these models' labels by name, so the models, and corpora named after them, must have just these. */
export const FIXED_SCHEMES: ReadonlyMap<string, Scheme> = new Map([
  ['is-cs', either(['cs', 'Computer science'], ['non-cs', 'Not computer science'])],
  ['research-paper', either(['paper', 'Research paper'], ['other', 'Other document'])],
]);

const LISTED_LABELS = 12;

interface Lookups {
  allowed: ReadonlyMap<string, DescribedLabel>;
  replacements: ReadonlyMap<string, readonly string[]>;
  /** From a name in lower case to its label, or to null where several have it. It is made when it is first needed. */
  byName?: Map<string, string | null>;
  /** Likewise from a folded label to its spelling. */
  byFolded?: Map<string, string>;
}

const lookups = new WeakMap<Scheme, Lookups>();

function lookupsOf(scheme: Scheme): Lookups {
  const known = lookups.get(scheme) ?? {
    allowed: new Map(scheme.labels.map((it) => [it.label, it])),
    replacements: new Map(scheme.deprecated?.map(({ label, replacedBy }) => [label, replacedBy])),
  };
  lookups.set(scheme, known);
  return known;
}

/** From each of some labels that has a display name of its own, to that name. */
export function displayNames(scheme: Scheme, labels: readonly string[]): Record<string, string> {
  const { allowed } = lookupsOf(scheme);
  const named = labels.map((label) => [label, allowed.get(label)?.name ?? label]);
  return Object.fromEntries(named.filter(([label, name]) => name !== label));
}

/** Spells labels as a scheme does. Its labels may differ in their case alone, as URIs do, so one that is spelt exactly stays. */
export function spellingsIn(scheme: Scheme | null): Spellings {
  if (!scheme) return new Spellings();
  return new Spellings([], (label) => {
    const known = lookupsOf(scheme);
    if (known.allowed.has(label) || known.replacements.has(label)) return label;
    known.byFolded ??= new Map(
      [...known.allowed.keys(), ...known.replacements.keys()].reverse().map((it) => [foldedLabel(it), it]),
    );
    return known.byFolded.get(foldedLabel(label));
  });
}

/** Annif's `.key` files, and some of its JSON, give a subject by its name. */
function labelNamed(scheme: Scheme, text: string): string | undefined {
  const known = lookupsOf(scheme);
  if (!known.byName) {
    known.byName = new Map();
    for (const { label, name, names = {} } of scheme.labels)
      for (const key of [name ?? [], Object.values(names)].flat().map((it) => normalise(it).toLowerCase()))
        known.byName.set(key, known.byName.has(key) && known.byName.get(key) !== label ? null : label);
  }
  return known.byName.get(text.toLowerCase()) ?? undefined;
}

/**
 * A paper's labels as a scheme allows them, sorted. A name stands for the one label that has it. A deprecated label gives way to its replacements, which may be deprecated
 * in turn. Any other that the scheme lacks is left out and noted in `unknown`, or with no `unknown` is kept to be refused.
 * The fixed schemes refuse it too, since a third label there means that the corpus is of another kind.
 */
export function fitToScheme(scheme: Scheme | null, labels: readonly string[], unknown?: UnknownLabels): string[] {
  if (!scheme || [...FIXED_SCHEMES.values()].includes(scheme)) return [...labels];
  const { allowed, replacements } = lookupsOf(scheme);
  const [fitted, strays] = [new Set<string>(), [] as string[]];
  for (const label of labels) {
    const isKnown = allowed.has(label) || replacements.has(label);
    const reached = new Set([isKnown ? label : (labelNamed(scheme, label) ?? label)]);
    for (const it of reached) if (!allowed.has(it)) for (const next of replacements.get(it) ?? []) reached.add(next);
    const live = [...reached].filter((it) => allowed.has(it));
    if (live.length === 0) strays.push(label);
    for (const it of live) fitted.add(it);
  }
  unknown?.add(strays);
  return [...fitted, ...(unknown ? [] : strays)].sort();
}

/** Why a paper's labels, or those that it lacks, do not fit a scheme, if they do not. It may lack any number. */
export function schemeProblem(
  scheme: Scheme | null,
  labels: readonly string[],
  not: readonly string[] = [],
): string | undefined {
  if (!scheme) return undefined;
  const { allowed } = lookupsOf(scheme);
  const stray = labels.find((label) => !allowed.has(label));
  if (stray !== undefined) {
    const listed = scheme.labels
      .slice(0, LISTED_LABELS)
      .map(({ label }) => label)
      .join(', ');
    return `The label "${stray}" is not in the scheme, which has ${listed}${scheme.labels.length > LISTED_LABELS ? ' and more' : ''}.`;
  }
  return scheme.multiLabel === false && labels.length > 1
    ? `A paper has ${labels.length} labels, and the scheme allows one.`
    : not.map((label) => schemeProblem(scheme, [label])).find(Boolean);
}

/** Notes the labels of stored papers that a new scheme has no place for. */
export function noteLacking(scheme: Scheme, labelCounts: Record<string, number>, unknown: UnknownLabels): void {
  const { allowed } = lookupsOf(scheme);
  for (const [label, papers] of Object.entries(labelCounts))
    if (!allowed.has(fitToScheme(scheme, [label])[0])) unknown.add([label], papers);
}

/** Whether a paper that lacks some labels thereby belongs to none of a scheme's. */
export function lacksAll({ labels }: Scheme, not: readonly string[]): boolean {
  return not.length >= labels.length && labels.every(({ label }) => not.includes(label));
}
