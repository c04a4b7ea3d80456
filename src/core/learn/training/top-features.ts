import { spellTerm } from '../../features/vocabulary.js';
import { learnerFor } from '../learners/learners.js';
import type { Recipe } from '../scoring/recipe.js';
import type { Stage } from '../scoring/stage.js';

const LISTED = 10;
/** Only this many of the commonest terms are considered, because a rare term says little about a model. */
const SEARCHED = 10_000;

/**
 * For each label, the terms that by themselves raise its score most. Undefined for a model with no per-term weights.
 */
export function topFeatures({ vocabulary, embedding, learned }: Stage, recipe: Recipe): string[][] | undefined {
  const learner = learnerFor(recipe.learner);
  if (embedding || !learner.explain) return undefined;
  const score = learner.scorer(learned);
  const empty = score({ terms: new Int32Array(), values: new Float32Array() });
  const best = Array.from(empty, (): { term: number; gain: number }[] => []);
  for (let term = 0; term < Math.min(SEARCHED, vocabulary.first.length); term++) {
    const scores = score({ terms: Int32Array.of(term), values: Float32Array.of(1) });
    for (let label = 0; label < best.length; label++) {
      const gain = scores[label] - empty[label];
      if (gain <= (best[label][LISTED - 1]?.gain ?? 0)) continue;
      best[label] = [...best[label], { term, gain }].sort((a, b) => b.gain - a.gain).slice(0, LISTED);
    }
  }
  return best.map((terms) => terms.map(({ term }) => spellTerm(vocabulary, term)));
}
