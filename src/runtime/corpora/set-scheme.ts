// Gives a corpus a scheme.
import { type Static, Type } from '@sinclair/typebox';
import { MOST_LISTED_LABELS } from '../../core/paper/label.js';
import { Warning } from '../../core/paper/paper.js';
import { countLabelsOutsideScheme, Scheme } from '../../core/records/scheme.js';
import { UnknownLabels } from '../../core/records/unknown-labels.js';
import type { CorpusStore } from '../store/corpora.js';
import { briefScheme } from './labels.js';

export const StoredScheme = Type.Object(
  {
    ...Scheme.properties,
    labelCount: Type.Optional(
      Type.Integer({
        description: `How many labels the scheme has. Present if it has more than the ${MOST_LISTED_LABELS} that are listed.`,
      }),
    ),
    warnings: Type.Optional(Type.Array(Warning)),
  },
  { additionalProperties: false },
);

export async function setScheme(
  corpora: CorpusStore,
  corpus: string,
  scheme: Scheme,
): Promise<Static<typeof StoredScheme>> {
  await corpora.setScheme(corpus, scheme);
  const unknown = new UnknownLabels();
  countLabelsOutsideScheme(scheme, corpora.summary(corpus).labelCounts, unknown);
  const warnings = unknown.warnings();
  return {
    ...briefScheme(scheme),
    ...(scheme.labels.length > MOST_LISTED_LABELS && { labelCount: scheme.labels.length }),
    ...(warnings.length > 0 && { warnings }),
  };
}
