// A label's details from a vocabulary: names, synonyms and broader labels. Schemes and model cards both use them.
import { type Static, Type } from '@sinclair/typebox';

/** No answer, card or report lists more labels than this. The others can be found through the label search routes. */
export const MOST_LISTED_LABELS = 500;

export const LabelDetails = Type.Object({
  names: Type.Optional(
    Type.Record(Type.String(), Type.String(), {
      description: 'The label\'s name in each language, by a code such as "de".',
    }),
  ),
  synonyms: Type.Optional(Type.Array(Type.String(), { description: 'Its other names, in any language.' })),
  notation: Type.Optional(Type.String({ description: 'Its code in a classification, such as "004.6".' })),
  broader: Type.Optional(Type.Array(Type.String(), { description: 'The labels that it falls under.' })),
});
export type LabelDetails = Static<typeof LabelDetails>;

export const DescribedLabel = Type.Object(
  {
    label: Type.String({ minLength: 1 }),
    name: Type.Optional(Type.String()),
    description: Type.Optional(
      Type.String({
        maxLength: 2000,
        description: 'What papers with this label are about. It helps a model that has few examples of the label.',
      }),
    ),
    ...LabelDetails.properties,
  },
  { additionalProperties: false },
);
export type DescribedLabel = Static<typeof DescribedLabel>;

/** A label's name in a language. A regional tag such as "de-AT" falls back to "de". */
export function nameInLanguage({ names }: LabelDetails, language: string): string | undefined {
  const tag = language.toLowerCase();
  const known = names && [tag, tag.split('-')[0]].find((it) => Object.hasOwn(names, it));
  return known ? names[known] : undefined;
}

/** The languages in which any of the labels has a name, most frequent first. */
export function namedLanguages(labels: readonly LabelDetails[]): string[] {
  const counts = new Map<string, number>();
  for (const { names } of labels) for (const language in names) counts.set(language, (counts.get(language) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)).map(([language]) => language);
}

/** Keeps the `MOST_LISTED_LABELS` items with the most papers, in their original order. */
export function keepCommonestLabels<Item>(
  items: readonly Item[],
  countPapers: (item: Item, at: number) => number,
): Item[] {
  if (items.length <= MOST_LISTED_LABELS) return [...items];
  const counts = items.map(countPapers);
  const kept = [...items.keys()].sort((a, b) => counts[b] - counts[a]).slice(0, MOST_LISTED_LABELS);
  return kept.sort((a, b) => a - b).map((at) => items[at]);
}

/** Keeps the `MOST_LISTED_LABELS` largest entries of a table from labels to counts of papers. */
export function commonestCounts(counts: Record<string, number>): Record<string, number> {
  return Object.fromEntries(keepCommonestLabels(Object.entries(counts), ([, papers]) => papers));
}
