// What a vocabulary says of a label. Schemes and model cards share this.
import { type Static, Type } from '@sinclair/typebox';

/** No answer, card or report lists more labels than this. The routes that search labels reach the rest. */
export const MOST_LISTED_LABELS = 500;

export const LabelDetails = Type.Object({
  names: Type.Optional(
    Type.Record(Type.String(), Type.String(), { description: 'From a language, such as "de", to its name there.' }),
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
        description: 'What its papers are about, which helps a model that has few of them.',
      }),
    ),
    ...LabelDetails.properties,
  },
  { additionalProperties: false },
);
export type DescribedLabel = Static<typeof DescribedLabel>;

/** The name in a language, or in the language that a tag such as "de-AT" is a form of. */
export function nameIn({ names }: LabelDetails, language: string): string | undefined {
  const tag = language.toLowerCase();
  const known = names && [tag, tag.split('-')[0]].find((it) => Object.hasOwn(names, it));
  return known ? names[known] : undefined;
}

/** The languages in which some labels have names, commonest first. */
export function namedLanguages(labels: readonly LabelDetails[]): string[] {
  const counts = new Map<string, number>();
  for (const { names } of labels) for (const language in names) counts.set(language, (counts.get(language) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)).map(([language]) => language);
}

/** Up to `MOST_LISTED_LABELS` of some items, those with the most papers, in their order. */
export function commonest<Item>(items: readonly Item[], papersOf: (item: Item, at: number) => number): Item[] {
  if (items.length <= MOST_LISTED_LABELS) return [...items];
  const counts = items.map(papersOf);
  const kept = [...items.keys()].sort((a, b) => counts[b] - counts[a]).slice(0, MOST_LISTED_LABELS);
  return kept.sort((a, b) => a - b).map((at) => items[at]);
}

/** The same for the counts of papers by label. */
export function commonestCounts(counts: Record<string, number>): Record<string, number> {
  return Object.fromEntries(commonest(Object.entries(counts), ([, papers]) => papers));
}
