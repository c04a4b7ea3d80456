// The labels that a corpus allows.
import { type Static, Type } from '@sinclair/typebox';

export const Scheme = Type.Object(
  {
    multiLabel: Type.Optional(Type.Boolean({ description: 'By default, whether any paper has more than one label.' })),
    labels: Type.Array(
      Type.Object(
        {
          label: Type.String({ minLength: 1 }),
          name: Type.Optional(Type.String()),
          description: Type.Optional(
            Type.String({
              maxLength: 2000,
              description: 'What its papers are about, which helps a model that has few of them.',
            }),
          ),
        },
        { additionalProperties: false },
      ),
      { minItems: 2, description: 'The only labels that papers may have, and their display names.' },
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
const allowedLabels = new WeakMap<Scheme, ReadonlySet<string>>();

/** Why a paper's labels, or those that it lacks, do not fit a scheme, if they do not. It may lack any number. */
export function schemeProblem(
  scheme: Scheme | null,
  labels: readonly string[],
  not: readonly string[] = [],
): string | undefined {
  if (!scheme) return undefined;
  const allowed = allowedLabels.get(scheme) ?? new Set(scheme.labels.map(({ label }) => label));
  allowedLabels.set(scheme, allowed);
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

/** Whether a paper that lacks some labels thereby belongs to none of a scheme's. */
export function lacksAll({ labels }: Scheme, not: readonly string[]): boolean {
  return not.length >= labels.length && labels.every(({ label }) => not.includes(label));
}
