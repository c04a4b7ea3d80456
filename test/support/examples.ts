import { createWordReader } from '../../src/core/features/ngrams.js';
import { stack } from '../../src/core/features/sparse.js';
import { createVectorizer, createWordLookup } from '../../src/core/features/vectorizer.js';
import { buildVocabulary, spellTerm } from '../../src/core/features/vocabulary.js';
import { parseRecipe } from '../../src/core/learn/scoring/recipe.js';
import { readTrainingSet } from '../../src/core/learn/training/training-set.js';
import { makePaper } from './papers.js';

export const CONTEXT = { seed: 1, progress() {} };

/** Turns rows of `[title, ...labels]` into a learner's examples. By default the features are plain word counts. */
export function makeExamples(rows, featureOptions = {}) {
  const plain = { wordForms: 'as-written', ngrams: 'unigrams', weighting: 'term-frequency', ...featureOptions };
  const recipe = parseRecipe({ features: plain, learner: { type: 'logistic' } });
  const { features } = recipe;
  const set = readTrainingSet(
    rows.map(([title, ...labels]) => ({ paper: makePaper({ title }), labels })),
    recipe,
  );
  const vocabulary = buildVocabulary(set.words[0], [...rows.keys()], features);
  const vectorize = createVectorizer(vocabulary, features.weighting);
  const read = createWordReader(features, createWordLookup(vocabulary));
  const vectorizeTitle = (title) => vectorize(read(makePaper({ title })));
  const vectors = rows.map(([title]) => vectorizeTitle(title));
  const spell = (term) => spellTerm(vocabulary, term);
  const examples = {
    termCount: vocabulary.first.length,
    vectorAt: (row) => vectors[row],
    matrix: () => stack(vectors, vocabulary.first.length),
    labelSets: set.labelSets,
    labelCount: set.labels.length,
    multiLabel: rows.some((row) => row.length > 2),
  };
  const termWeights = (title) => {
    const { terms, values } = vectorizeTitle(title);
    return Object.fromEntries([...terms].map((term, i) => [spell(term), values[i]]));
  };
  return { examples, vectorizeTitle, termWeights, spell };
}

/** Zhou 2016, Table 12. */
export const TABLE_12 = [
  ['Data Data Computer', 'cs'],
  ['Complexity Data Data', 'cs'],
  ['Software Data', 'cs'],
  ['Data Climate Business', 'non-cs'],
];
