// Trains a model when few papers are labelled, or none. `soft-labels.ts` estimates each paper's label probabilities
// from the labels' names and examples, and the ordinary linear model of `student.ts` then learns those probabilities.
import { denseRow, type Matrix, matrixFrom } from '../../features/matrix.js';
import { createWordReader } from '../../features/ngrams.js';
import { sparseRow } from '../../features/sparse.js';
import { createVectorizer, createWordLookup } from '../../features/vectorizer.js';
import { buildVocabulary } from '../../features/vocabulary.js';
import { seededRandom } from '../../metrics/random.js';
import { PapersiftError } from '../../paper/errors.js';
import type { DescribedLabel } from '../../paper/label.js';
import type { Paper } from '../../paper/paper.js';
import { WIDTHS, type WordVectors } from '../../vectors/word-vectors.js';
import { type Progress, progressWithin } from '../learners/learner.js';
import { ridge, toLinearModel } from '../learners/ridge.js';
import { calibrate, toProbabilities } from '../scoring/calibration.js';
import { type DecisionRule, decideAs, likeliestLabel } from '../scoring/decision.js';
import { MANY_LABELS, parseRecipe, type Recipe } from '../scoring/recipe.js';
import { stackPaperVectors } from '../scoring/stage.js';
import { buildLearningTasks, type CorpusView, type Learning, unlabelledPapers } from './learning.js';
import { chooseCalibration } from './name-calibration.js';
import { FEWEST_BESIDE_STRAYS } from './scope-training.js';
import { buildSubjectSpace, softLabels } from './soft-labels.js';
import {
  type DenseModel,
  denseModelScores,
  fitLinear,
  PENALTY,
  sharedTerms,
  weightsFromTable,
  withCommonWords,
} from './student.js';
import { embedCorpusPaper, nameVectors } from './table-vectors.js';
import { commonestLanguage, type TrainingSet } from './training-set.js';
import { type LearningTask, makeSplits, validationSplits } from './validation.js';

/** What training needs to embed papers with the table of word vectors. */
export interface TableAccess {
  table: WordVectors;
  /** Any paper of the set, labelled or not. */
  paperAt(index: number): Paper;
  /** The id by which a subject index refers to the paper in explanations. */
  idAt?(index: number): string;
}

/** A corpus has few labels if it averages fewer labelled papers than this for each label. */
const FEW_PAPERS_OF_A_LABEL = 50;
/** More unlabelled papers than this cost time and gain little. */
export const MOST_UNLABELLED = 20_000;
/** With fewer labelled papers a model is not evaluated, because the figures would mean almost nothing. */
export const FEWEST_CHECKED = 20;

const LEARNER = { type: 'ridge', penalty: PENALTY, maxWeights: 2_000_000 };
const MOST_CORPUS_TERMS = 60_000;
/** In a corpus of fewer papers, terms that occur in only one paper are kept too. */
const SMALL_CORPUS = 300;

/** Whether a corpus has so few labelled papers that it should also learn from label names and unlabelled papers. */
export function hasFewLabels(labels: number, labelledPapers: number): boolean {
  return labels >= 2 && labels <= MANY_LABELS && labelledPapers < FEW_PAPERS_OF_A_LABEL * labels;
}

function checkNamed(labels: readonly DescribedLabel[], names: Matrix, { labelSets }: TrainingSet): void {
  const withPapers = new Set(labelSets.flat());
  const unknown = labels.filter(
    (_, label) => !withPapers.has(label) && denseRow(names, label).every((value) => value === 0),
  );
  if (unknown.length === 0) return;
  const listed = unknown
    .slice(0, 10)
    .map(({ label }) => `"${label}"`)
    .join(', ');
  const detail = `No paper has the ${unknown.length > 1 ? 'labels' : 'label'} ${listed}, and no word of ${unknown.length > 1 ? 'their names or descriptions' : 'its name or description'} is known. Describe ${unknown.length > 1 ? 'them' : 'it'} in other words, or label a paper. Papers that fit no label need no label of their own.`;
  throw new PapersiftError('invalid_corpus', detail);
}

/** Throws if too few papers belong to any label to fit a scope. Without a scope, every stray would get a label. */
function checkBelonging(isStray: Uint8Array): void {
  const belonging = isStray.filter((stray) => stray === 0).length;
  if (belonging >= FEWEST_BESIDE_STRAYS || 2 * belonging >= isStray.length) return;
  const detail = `Only ${belonging} of the ${isStray.length} papers seem to belong to any of the labels. Describe the labels in words that the papers use, or label some papers.`;
  throw new PapersiftError('invalid_corpus', detail);
}

/** Builds a view in which each unlabelled paper has the label that the model predicts for it. */
function buildCorpusView(task: LearningTask, probabilities: readonly Float64Array[], isStray: Uint8Array): CorpusView {
  const random = seededRandom(task.seed);
  const draw = (labelProbabilities: Float64Array): number => {
    let mark = random() * labelProbabilities.reduce((sum, probability) => sum + probability);
    let label = 0;
    for (; label < labelProbabilities.length - 1 && mark >= labelProbabilities[label]; label++)
      mark -= labelProbabilities[label];
    return label;
  };
  const labelSets = probabilities.map(
    (labelProbabilities, paper) => task.labelSets[paper] ?? [likeliestLabel(labelProbabilities)],
  );
  const drawn = probabilities.map((labelProbabilities, paper) => task.labelSets[paper] ?? [draw(labelProbabilities)]);
  const sorted = { ...task, labelSets, groups: undefined, groupField: undefined, folds: undefined, weights: undefined };
  const [papers, strays] = [0, 1].map((side) => [...labelSets.keys()].filter((paper) => isStray[paper] === side));
  return {
    task: sorted,
    papers,
    strays,
    splits: makeSplits(sorted, papers, 5),
    trueLabels: (paper) => drawn[paper],
    predictedLabels: (paper) => [likeliestLabel(probabilities[paper])],
  };
}

function recipeFor(requested: Recipe, papers: number): Recipe {
  const { selection: _, ...features } = requested.features;
  const minPapers = papers < SMALL_CORPUS ? 1 : 2;
  return parseRecipe({ ...requested, features: { ...features, ngrams: 'both', minPapers }, learner: LEARNER });
}

/** `labels` describes the set's labels, in order. `outsiders` are unlabelled papers that are known to have no label. */
export function learnFromNames(
  set: TrainingSet,
  options: TableAccess & { recipe: Recipe; labels: readonly DescribedLabel[]; outsiders?: readonly number[] },
  multiLabel: boolean,
  progress: Progress,
): Learning {
  const { table, paperAt, labels, outsiders = [] } = options;
  const labelled = [...set.labelSets.keys()];
  const papers = [...labelled, ...unlabelledPapers(set)];
  const recipe = recipeFor(options.recipe, papers.length);
  const [task] = buildLearningTasks(set, recipe, multiLabel);
  const { words, features, labelSets } = task;
  const language = commonestLanguage(set);
  const usesTableTerms = language === 'en' && features.wordForms === 'stems';
  const corpusVocabulary = buildVocabulary(words, papers, {
    ...features,
    maxTerms: Math.min(features.maxTerms, MOST_CORPUS_TERMS),
  });
  const vocabulary = usesTableTerms ? withCommonWords(corpusVocabulary, table.terms.vocabulary) : corpusVocabulary;
  const [toNumber, vectorize] = [createWordLookup(vocabulary), createVectorizer(vocabulary, features.weighting)];
  const [wordsAt, read] = [words.renumbered(toNumber), createWordReader(features, toNumber)];
  const terms = stackPaperVectors(task, papers, (paper) => vectorize(wordsAt(paper)), vocabulary.first.length);
  const inTable = matrixFrom(papers, WIDTHS.terms, (paper) => embedCorpusPaper(table, paperAt(paper), language));
  const names = nameVectors(table, labels, {
    language,
    inTable,
    terms,
    vectorizeTerms: (paper) => vectorize(read(paper)),
  });
  checkNamed(labels, names, set);
  progress(0.2);

  const space = buildSubjectSpace(inTable, terms);
  const shared = usesTableTerms ? sharedTerms(vocabulary, table.terms.vocabulary) : { inModel: [], inTable: [] };
  const fit = (training: readonly number[]): DenseModel & { isStray: Uint8Array } => {
    const examples = new Map([...training, ...outsiders].map((paper) => [paper, labelSets[paper] ?? []]));
    const sorted = softLabels(space, names, examples);
    const start = weightsFromTable(table, vocabulary, shared, sorted.centroids);
    return { ...fitLinear(terms, start, sorted, examples), isStray: sorted.isStray };
  };
  const { splits, method } =
    labelled.length < FEWEST_CHECKED ? { splits: [], method: '' } : validationSplits(task, labelled);
  // A held-out paper's label is hidden, but its text is still used as an unlabelled paper.
  const held = splits.flatMap(({ fold, training, heldOut }, at) => {
    progressWithin(progress, 0.3, 1)(at / (splits.length + 1));
    const model = fit(training);
    return heldOut.map((paper) => ({
      paper,
      fold,
      scores: denseModelScores(model, sparseRow(terms, paper)),
      labels: labelSets[paper],
    }));
  });
  const { weights, bias, isStray } = fit(labelled);
  checkBelonging(isStray);
  const learned = toLinearModel(weights, bias, LEARNER.maxWeights);

  const score = ridge.scorer(learned);
  const allScores = papers.map((paper) => score(sparseRow(terms, paper)));
  const calibration = chooseCalibration(allScores, held, multiLabel);
  const rule: DecisionRule = { multiLabel, thresholds: multiLabel ? labels.map(() => 0.5) : null };
  const heldOut = held.map(({ paper, fold, scores }) => {
    const logOdds = calibrate(scores, calibration);
    return { paper, fold, logOdds, decision: decideAs(rule, toProbabilities(logOdds, multiLabel)) };
  });
  const probabilities = allScores.map((scores) => toProbabilities(calibrate(scores, calibration), multiLabel));
  const stages = [{ vocabulary, learned, calibration }];
  return {
    recipe,
    stages,
    rule,
    learnedFrom: papers,
    heldOut,
    scored: heldOut,
    method,
    view: buildCorpusView(task, probabilities, isStray),
  };
}
