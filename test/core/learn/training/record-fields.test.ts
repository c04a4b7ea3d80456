// What a recipe takes from the other fields of the records: groups, weights and hints.
import { expect, it } from 'vitest';
import { createPredictor } from '../../../../src/core/learn/scoring/predictor.js';
import { parseRecipe } from '../../../../src/core/learn/scoring/recipe.js';
import { train } from '../../../../src/core/learn/training/train.js';
import { readTrainingSet } from '../../../../src/core/learn/training/training-set.js';
import { makePaper } from '../../../support/papers.js';

function trainOn(records, document, options = {}) {
  const recipe = parseRecipe({ learner: { type: 'svm' }, ...document });
  const papers = records.map(({ title, labels, ...fields }) => ({ paper: makePaper({ title }), labels, fields }));
  const [labelled, unlabelled] = [true, false].map((side) => papers.filter(({ labels }) => labels.length > 0 === side));
  return train(readTrainingSet(labelled, recipe, { unlabelled }), { recipe, ...options });
}

const predictLabel = ({ model }, title) =>
  model.card.labels[createPredictor(model)(makePaper({ title })).decision.labels[0]].label;
const times = (count, record) =>
  Array.from({ length: count }, (_, at) => (typeof record === 'function' ? record(at) : record));

/** The only clue to a paper's label is a word that belongs to its journal. */
const JOURNALS = times(200, (at) => ({
  title: `report journal${at % 20}x`,
  labels: [at % 2 ? 'odd' : 'even'],
  venue: `${at % 3 ? 'Journal' : ' JOURNAL'} ${at % 20}`,
}));

it('keeps a journal in one fold, so that learning its words does not pass for learning the label', () => {
  expect(trainOn(JOURNALS, {}).model.card.evaluation.metrics.top1).toBe(1);
  const { model, heldOut } = trainOn(JOURNALS, { groupField: 'venue' });
  expect(new Set([...heldOut].map(([paper, { fold }]) => `${paper % 20} ${fold}`)).size).toBe(20);
  expect(model.card.evaluation.metrics.top1).toBeLessThan(0.65);
  expect(model.card.evaluation.method).toBe('5-fold cross-validation, with each "venue" on one side');
});

it.each(['svm', 'logistic', 'ridge', 'network'])('has %s follow the papers that weigh more', (type) => {
  const corpus = (weight) => [
    ...times(20, { title: 'finch', labels: ['birds'] }),
    ...times(20, { title: 'granite', labels: ['rocks'] }),
    ...times(12, { title: 'crane', labels: ['birds'] }),
    ...times(6, { title: 'crane', labels: ['rocks'], weight }),
  ];
  const recipe = { learner: { type }, weightField: 'weight' };
  const birdProbability = (weight) =>
    createPredictor(trainOn(corpus(weight), recipe).model)(makePaper({ title: 'crane' })).decision.probabilities[0];
  expect(birdProbability(1)).toBeGreaterThan(0.5);
  expect(birdProbability('8')).toBeLessThan(0.5);
});

it('learns from a paper that weighs under 1, and never scores it', () => {
  const corpus = [
    ...times(10, { title: 'finch', labels: ['birds'] }),
    ...times(10, { title: 'granite', labels: ['rocks'] }),
    ...times(30, (at) => ({ title: at % 2 ? 'heron' : 'basalt', labels: [at % 2 ? 'birds' : 'rocks'], weight: 0.5 })),
  ];
  const trained = trainOn(corpus, { weightField: 'weight' });
  expect(trained.model.card).toMatchObject({ papers: 50, evaluation: { metrics: { papers: 20 } } });
  expect(['heron', 'basalt'].map((title) => predictLabel(trained, title))).toEqual(['birds', 'rocks']);
});

it('has a network learn a word from unlabelled papers, through their hints', () => {
  const corpus = [
    ...times(20, { title: 'finch', labels: ['birds'], kind: 'feathered' }),
    ...times(20, { title: 'granite', labels: ['rocks'], kind: 'hard' }),
    ...times(40, (at) => ({ title: at % 2 ? 'heron' : 'basalt', labels: [], kind: at % 2 ? 'feathered' : 'hard' })),
    { title: 'nothing known', labels: [] },
  ];
  const trained = trainOn(corpus, {
    learner: { type: 'network', schedule: { termDropout: 0 } },
    hintField: ['kind', 'other'],
  });
  expect(trained.model.card.taughtBy).toEqual({ labelled: 40, unlabelled: 40 });
  expect(['heron', 'basalt'].map((title) => predictLabel(trained, title))).toEqual(['birds', 'rocks']);
});

it('leaves a guard sample out of the final fit', () => {
  const { card, guard } = trainOn(JOURNALS, {}, { guardPapers: 30 }).model;
  expect([card.papers, guard.labelSets.length, guard.anchors.starts.length - 1]).toEqual([170, 30, 170]);
});

it.each([
  [{ groupField: 'jornal' }, {}, /"jornal", which no paper/],
  [{ weightField: 'weight' }, { weight: 'heavy' }, /"weight" is "heavy"/],
  [{ weightField: 'weight' }, { weight: 0 }, /above 0/],
  [{ weightField: 'weight' }, { weight: 0.5 }, /none to calibrate/],
  [{ weightField: 'weight', learner: { type: 'ml-knn' } }, { weight: 2 }, /"weightField" needs/],
])('refuses the recipe %j for papers with %j', (recipe, fields, cause) => {
  expect(() =>
    trainOn(
      JOURNALS.map((paper) => ({ ...paper, ...fields })),
      recipe,
    ),
  ).toThrow(cause);
});
