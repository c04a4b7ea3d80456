// Explains a linear model's decision by the terms that contributed most, spelled as in the paper.

import { type Static, Type } from '@sinclair/typebox';
import { featureWords, TITLE_TERM } from '../../features/ngrams.js';
import type { FeatureOptions } from '../../features/options.js';
import type { SparseVector } from '../../features/sparse.js';
import { spellTerm } from '../../features/vocabulary.js';
import { emptyPaper, normalisedPartText, type Paper } from '../../paper/paper.js';
import { nullable } from '../../paper/schema.js';
import type { StageScorer } from './stage-scorer.js';

const Reasons = Type.Array(
  Type.Object({
    text: Type.String(),
    weight: Type.Number({
      description: "What the term adds to the log-odds or, in a subject index, to the paper's similarity to the label.",
    }),
  }),
);
export const Explanation = Type.Object({
  for: Reasons,
  against: Reasons,
  neighbours: Type.Optional(
    Type.Array(
      Type.Object({ id: nullable(Type.String()), title: nullable(Type.String()), similarity: Type.Number() }),
      {
        description: 'For a subject index: the most similar papers that have the label.',
      },
    ),
  ),
});
export type Explanation = Static<typeof Explanation>;

const MOST_REASONS = 10;
const SEARCHED_CHARACTERS = 50_000;

/** Maps each unigram and bigram to the text of its first occurrence. A bigram's text includes stop words inside it. */
function spellings(paper: Paper, features: FeatureOptions): Map<string, string> {
  const plain = { ...features, parts: ['title' as const], titleFeatures: [], titleRepeats: 0 };
  const text = features.parts
    .map((part) => normalisedPartText(paper, part))
    .join(' ')
    .slice(0, SEARCHED_CHARACTERS);
  const written = new Map<string, string>();
  let previous: { word: string; start: number } | undefined;
  for (const { 0: token, index: start } of text.matchAll(/\p{sc=Han}|[\p{L}\p{M}\p{N}]{1,40}/gu)) {
    for (const word of featureWords({ ...emptyPaper(), title: token }, plain)) {
      const bigram = previous && `${previous.word} ${word}`;
      if (!written.has(word)) written.set(word, token);
      if (bigram && !written.has(bigram)) written.set(bigram, text.slice(previous?.start, start + token.length));
      previous = { word, start };
    }
  }
  return written;
}

/** The stage that scored a paper, and the paper's vector for that stage. */
export interface StageEvidence {
  scorer: StageScorer;
  vector: SparseVector;
}

/** Returns null for a model that has no per-term weights. */
export function explain(paper: Paper, { scorer, vector }: StageEvidence, label: number): Explanation | null {
  const contributions = scorer.contributions(vector, label);
  return contributions ? explainTerms(paper, scorer, vector.terms, contributions) : null;
}

/** `contributions` holds what each of the paper's `terms` adds to its score. */
export function explainTerms(
  paper: Paper,
  scorer: Pick<StageScorer, 'features' | 'vocabulary'>,
  terms: Int32Array,
  contributions: Float64Array,
): Explanation {
  const written = spellings(paper, scorer.features);
  const weights = new Map<string, number>();
  for (const [i, term] of terms.entries()) {
    const spelt = spellTerm(scorer.vocabulary, term).replace(TITLE_TERM, '');
    const text = written.get(spelt) ?? spelt;
    weights.set(text, (weights.get(text) ?? 0) + contributions[i]);
  }
  return strongestReasons(weights);
}

export function strongestReasons(weights: ReadonlyMap<string, number>): Explanation {
  const strongest = (sign: number): Explanation['for'] =>
    [...weights]
      .filter(([, weight]) => sign * weight > 0)
      .sort((a, b) => sign * (b[1] - a[1]))
      .slice(0, MOST_REASONS)
      .map(([text, weight]) => ({ text, weight }));
  return { for: strongest(1), against: strongest(-1) };
}
