// Trains a subject index. Its trees, threshold and figures come from papers that were held out of the index.
import { f1, mean } from '../../metrics/figures.js';
import { seededSample } from '../../metrics/random.js';
import type { DescribedLabel } from '../../paper/label.js';
import { createIndexer, fitTrees, type RankingExample } from '../indexing/build.js';
import { CandidateFinder } from '../indexing/candidates.js';
import { packCitations } from '../indexing/citations.js';
import { type IndexCorpus, readIndexCorpus } from '../indexing/corpus.js';
import { fitEncoder } from '../indexing/encoder-training.js';
import { QueryReader, splitTitleAndBody, tableOnlyQuery } from '../indexing/query.js';
import { createRanker, createShortlister } from '../indexing/ranking.js';
import type { IndexRanker, SubjectIndex } from '../indexing/subject-index.js';
import { type Progress, progressWithin } from '../learners/learner.js';
import { type DecisionRule, decideAmong } from '../scoring/decision.js';
import type { Recipe } from '../scoring/recipe.js';
import { FEWEST_CHECKED, type TableAccess } from './from-names.js';
import { indexLanguages } from './index-languages.js';
import type { HeldOutAnswer } from './learning.js';
import type { TrainingSet } from './training-set.js';
import { type ValidationSplit, validationSplits } from './validation.js';

export interface IndexOptions extends TableAccess {
  recipe: Recipe;
  subjects: readonly DescribedLabel[];
  multiLabel: boolean;
  /** The indexes of the labelled papers to learn from. */
  papers: readonly number[];
}

export interface IndexLearning {
  index: SubjectIndex;
  rule: DecisionRule;
  /** Empty where too few papers are labelled. */
  heldOut: HeldOutAnswer[];
  method: string;
}

/** More held-out papers than this cost time and gain little. */
const MOST_HELD_OUT = 6000;
/**
 * One held-out paper in this many is also queried by its table vector alone, to train the trees for other languages.
 */
const FOREIGN_STRIDE = 10;
/** The number of finalists grows with the mean number of subjects per paper, within these limits. */
const FINALISTS = { fewest: 20, forEachSubject: 5, most: 80 };
const NO_LOG_ODDS = new Float64Array();
/** The thresholds that are tried. Ties go to the higher one. */
const THRESHOLDS = [0.5, 0.45, 0.4, 0.35, 0.3, 0.25, 0.2, 0.15, 0.1];
/** The threshold of an index that has too few labelled papers to choose one. */
const DEFAULT_THRESHOLD = 0.25;

interface HeldOutExample extends RankingExample {
  paper: number;
  fold: number;
  isForeign: boolean;
}

interface Fitting {
  corpus: IndexCorpus;
  options: IndexOptions;
  labelSets: TrainingSet['labelSets'];
  finalists: number;
}

function fitIndexer(
  { corpus, options }: Fitting,
  rows: readonly number[],
  progress: Progress,
): ReturnType<typeof createIndexer> {
  const { papers, subjects } = corpus;
  return createIndexer(
    corpus,
    fitEncoder({ papers, subjects, labelSets: papers.labelSets, rows }, options.recipe.seed, progress),
  );
}

function collectExamples(
  { corpus, options, labelSets, finalists }: Fitting,
  indexer: ReturnType<typeof createIndexer>,
  { fold, training, heldOut }: ValidationSplit,
  progress: Progress,
): HeldOutExample[] {
  const index = indexer(training);
  const [reader, finder] = [new QueryReader(corpus.lexicon, options.recipe.features), new CandidateFinder(index)];
  const makeShortlist = createShortlister(index, finder.encodedNames);
  return heldOut.flatMap((paper, at) => {
    progress(at / heldOut.length);
    const query = reader.buildQuery(options.paperAt(paper), options.table);
    return [query, ...(at % FOREIGN_STRIDE === 0 ? [tableOnlyQuery(query)] : [])].map((asked) => ({
      paper,
      fold,
      isForeign: asked !== query,
      wanted: labelSets[paper],
      shortlist: makeShortlist(finder.gather(asked), finalists),
    }));
  });
}

interface RankedExample {
  example: HeldOutExample;
  probabilities: Float64Array;
}

/** Each half of the papers is ranked by trees that learned from the other half. */
function crossRank(examples: readonly HeldOutExample[], groupAt: (paper: number) => number): RankedExample[] {
  const groups = new Map<number, number>();
  for (const { paper } of examples) if (!groups.has(groupAt(paper))) groups.set(groupAt(paper), groups.size);
  const halves = [0, 1].map((half) =>
    examples.filter(({ paper }) => (groups.get(groupAt(paper)) as number) % 2 === half),
  );
  return halves.flatMap((halfExamples, half) => {
    const rank = createRanker(fitTrees(halves[1 - half]));
    return halfExamples
      .filter(({ isForeign }) => !isForeign)
      .map((example) => ({
        example,
        probabilities: rank(example.shortlist),
      }));
  });
}

/**
 * The rule with the best micro-F1. All subjects share one threshold, because each has too few papers to fit its own.
 */
function chooseRule(ranked: readonly RankedExample[], multiLabel: boolean): DecisionRule {
  if (!multiLabel) return { multiLabel, thresholds: null };
  const ruleAt = (threshold: number): DecisionRule => ({
    multiLabel,
    thresholds: null,
    threshold,
    leastProbability: threshold / 2,
  });
  if (ranked.length < FEWEST_CHECKED) return ruleAt(DEFAULT_THRESHOLD);
  const figures = THRESHOLDS.map((threshold) => {
    const tally = { hits: 0, given: 0, wanted: 0 };
    for (const { example, probabilities } of ranked) {
      const { labels } = decideAmong(ruleAt(threshold), example.shortlist.subjects, probabilities);
      tally.hits += labels.filter((label) => example.wanted.includes(label)).length;
      tally.given += labels.length;
      tally.wanted += example.wanted.length;
    }
    return f1(tally);
  });
  return ruleAt(THRESHOLDS[figures.indexOf(Math.max(...figures))]);
}

/** Holds out at most `MOST_HELD_OUT` papers. The rest return to training, unless their group has a held-out paper. */
function withFewerHeldOut(
  { fold, training, heldOut: all }: ValidationSplit,
  groups: Int32Array | undefined,
): ValidationSplit {
  const heldOut = [...seededSample(all, MOST_HELD_OUT)];
  const groupAt = (paper: number): number => groups?.[paper] ?? paper;
  const held = new Set(heldOut.map(groupAt));
  const spare = heldOut.length < all.length ? all.filter((paper) => !held.has(groupAt(paper))) : [];
  return { fold, training: [...training, ...spare], heldOut };
}

/**
 * Collects the held-out examples. With a single split, its encoder is reused for the final index, because fitting
 * another would add a third to the time for little gain.
 */
function holdOut(
  fitting: Fitting,
  splits: readonly ValidationSplit[],
  progress: Progress,
): { examples: HeldOutExample[]; indexer: ReturnType<typeof createIndexer> } {
  const { papers } = fitting.options;
  const rounds = splits.length === 1 ? 1 : splits.length + 1;
  const part = (round: number, from: number, to: number): Progress =>
    progressWithin(progress, (round + from) / rounds, (round + to) / rounds);
  let indexer: ReturnType<typeof createIndexer> | undefined;
  const examples = splits.flatMap((split, round) => {
    indexer = fitIndexer(fitting, split.training, part(round, 0, 0.7));
    return collectExamples(fitting, indexer, split, part(round, 0.8, 1));
  });
  return {
    examples,
    indexer: splits.length === 1 && indexer ? indexer : fitIndexer(fitting, papers, part(rounds - 1, 0, 1)),
  };
}

/**
 * This is a separate function so that the held-out candidates, which are large, are freed before the final index is
 * built.
 */
function learnRanking(
  set: TrainingSet,
  fitting: Fitting,
  progress: Progress,
): Omit<IndexLearning, 'index'> & { ranker: IndexRanker; indexer: ReturnType<typeof createIndexer> } {
  const { recipe, papers, multiLabel } = fitting.options;
  // The folds are not stratified. Stratifying would separate duplicates that make up most of a rare label's papers, and
  // most labels are rare.
  const unstratified = {
    ...set,
    labelSets: set.labelSets.map(() => []),
    seed: recipe.seed,
    groupField: recipe.groupField,
  };
  const { splits, method } = validationSplits(unstratified, papers);
  const { examples, indexer } = holdOut(
    fitting,
    papers.length < FEWEST_CHECKED ? [] : splits.map((split) => withFewerHeldOut(split, set.groups)),
    progressWithin(progress, 0, 0.85),
  );
  const isSampled = splits.some(({ heldOut }) => heldOut.length > MOST_HELD_OUT);
  const ranked = crossRank(examples, (paper) => set.groups?.[paper] ?? paper);
  progress(0.92);
  const rule = chooseRule(ranked, multiLabel);
  const heldOut = ranked.map(({ example: { paper, fold, shortlist }, probabilities }) => ({
    paper,
    fold,
    logOdds: NO_LOG_ODDS,
    decision: decideAmong(rule, shortlist.subjects, probabilities),
  }));
  return {
    ranker: { finalists: fitting.finalists, trees: fitTrees(examples) },
    indexer,
    rule,
    heldOut,
    method: isSampled ? `${MOST_HELD_OUT.toLocaleString('en')} papers of ${method}` : method,
  };
}

export function learnIndex(set: TrainingSet, options: IndexOptions, progress: Progress): IndexLearning {
  const { recipe, subjects, papers, paperAt, idAt, table } = options;
  const { labelSets } = set;
  const [paperCount, languages] = [labelSets.length + set.unlabelled, indexLanguages(set, subjects)];
  const source = { labelSets, paperCount, paperAt, languages, subjects, table, features: recipe.features };
  const corpus = readIndexCorpus(source, progressWithin(progress, 0, 0.3));
  const finalists = Math.round(FINALISTS.forEachSubject * mean(papers, (paper) => labelSets[paper].length));
  const fitting = {
    corpus,
    options,
    labelSets,
    finalists: Math.min(FINALISTS.most, Math.max(FINALISTS.fewest, finalists)),
  };
  const { indexer, ranker, ...checked } = learnRanking(set, fitting, progressWithin(progress, 0.35, 0.95));
  progress(0.95);
  const citations = packCitations(papers.length, (at) => ({
    id: idAt?.(papers[at]) ?? null,
    title: splitTitleAndBody(paperAt(papers[at]), recipe.features)[0] || null,
  }));
  return { index: { ...indexer(papers), ranker, citations }, ...checked };
}
