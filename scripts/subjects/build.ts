// Makes one subject model: fits it, and sets its calibration, thresholds, figures and scope from held-out papers.
import { join } from 'node:path';
import { FEATURE_VERSION } from '#src/core/features/options.js';
import { learnerFor } from '#src/core/learn/learners/learners.js';
import { calibrate, fitCalibration, probabilitiesOf, type Scored } from '#src/core/learn/scoring/calibration.js';
import { decideAs, outcomeOf } from '#src/core/learn/scoring/decision.js';
import type { Card, Label, Model } from '#src/core/learn/scoring/model.js';
import type { Recipe } from '#src/core/learn/scoring/recipe.js';
import { chooseRule } from '#src/core/learn/training/thresholds.js';
import { topFeatures } from '#src/core/learn/training/top-features.js';
import { evaluationOf } from '#src/core/metrics/figures.js';
import { seededRandom, shuffle } from '#src/core/metrics/random.js';
import { figuresWhenRare } from '#src/core/metrics/reliability.js';
import { FIXED_SCHEMES } from '#src/core/records/scheme.js';
import type { SubjectCorpus } from './corpus.js';
import { type Fit, type Schemes, SUBJECT_MODELS, type SubjectName } from './fits.js';
import { ANCHOR_PAPERS, makeGuard } from './guard.js';
import { readLabels } from './papers.js';
import { scopesOf } from './scopes.js';

export interface SubjectEntry {
  recipe: Recipe;
  /** What its card says of the papers that its figures come from. */
  method: string;
  credit: string;
  limits: string;
  /** So many held-out papers are left out of the final fit too, as the guard sample that corrections are checked on. */
  guardPapers: number;
}

function labelsOf(name: SubjectName, folder: string): Label[] {
  return (FIXED_SCHEMES.get(name)?.labels as Label[] | undefined) ?? readLabels(join(folder, name, 'categories.tsv'));
}

type HeldOutPaper = Scored & { paper: number };

const MOST_OF_A_JOURNAL = 30;
/** For each paper of a field that is drawn, the collection has this many. */
const DRAWN_ONE_IN = 6;

/**
 * A few large journals can make a field far too common among the held-out papers, and the calibration would learn that.
 * This draws from them so that no journal dominates, and each field has its share of the whole collection.
 */
function evenedOut(held: readonly HeldOutPaper[], { papers }: SubjectCorpus): HeldOutPaper[] {
  const taken = new Map<string | undefined, number>();
  const capped = shuffle([...held], seededRandom(1)).filter(({ paper }) => {
    const { journal } = papers[paper];
    taken.set(journal, (taken.get(journal) ?? 0) + 1);
    return journal === undefined || (taken.get(journal) as number) <= MOST_OF_A_JOURNAL;
  });
  return [...new Set(capped.map(({ paper }) => papers[paper].fields[0]))].flatMap((field) => {
    const own = capped.filter(({ paper }) => papers[paper].fields[0] === field);
    const all = papers.filter(({ collection, fields }) => collection === 'fields' && fields[0] === field);
    return Array.from({ length: Math.round(all.length / DRAWN_ONE_IN) }, (_, i) => own[i % own.length]);
  });
}

export function buildSubjectModel(
  name: SubjectName,
  entry: SubjectEntry,
  corpus: SubjectCorpus,
  folder: string,
): Model {
  const { recipe, method, credit, limits, guardPapers } = entry;
  const own = SUBJECT_MODELS[name];
  const namesOf = (model: SubjectName): string[] => labelsOf(model, folder).map(({ label }) => label);
  const schemes: Schemes = { fields: namesOf('fields'), arxiv: namesOf('arxiv'), nlp: namesOf('nlp') };
  const names = namesOf(name);
  const labelSets = corpus.papers.map((paper) => own.labelsOf(paper).map((label) => names.indexOf(label)));
  const fitWithout = (step: string, left: readonly number[]): Fit => {
    const isLeft = new Set(left);
    const papers = [...corpus.papers.keys()].filter((paper) => !isLeft.has(paper));
    return corpus.cached(`${name}-${step}`, () =>
      own.fit(corpus, papers, recipe, schemes, (work) => corpus.cached(`${name}-${step}-network`, work)),
    );
  };

  const held = own.folds.flatMap((isInFold, fold) => {
    const left = corpus.where(isInFold);
    const { vocabulary, learned } = fitWithout(`fold-${fold + 1}`, left);
    const [vectorOf, score] = [corpus.vectorizer(vocabulary), learnerFor(recipe.learner).scorer(learned)];
    return left
      .filter((paper) => own.isGold(corpus.papers[paper]))
      .map(
        (paper): HeldOutPaper => ({
          paper,
          scores: score(vectorOf(paper)),
          labels: labelSets[paper],
        }),
      );
  });
  const multiLabel = name !== 'is-cs';
  const typical = name === 'fields' ? evenedOut(held, corpus) : held;
  const calibration = fitCalibration(typical);
  const forecastsOf = (papers: readonly Scored[]): Float64Array[] =>
    papers.map(({ scores }) => probabilitiesOf(calibrate(scores, calibration), multiLabel));
  const rule = chooseRule(
    forecastsOf(typical),
    typical.map(({ labels }) => labels),
    { multiLabel, favoursRareLabels: false },
  );
  const probabilities = forecastsOf(held);
  const ofAllFields = held.flatMap(({ paper, labels }, i) =>
    corpus.papers[paper].collection === 'fields' ? { probability: probabilities[i][0], happened: labels[0] === 0 } : [],
  );
  const evaluation: Card['evaluation'] = {
    method,
    ...evaluationOf(held.map(({ labels }, i) => outcomeOf(decideAs(rule, probabilities[i]), labels, names))),
    ...(!multiLabel && { whenRare: figuresWhenRare(ofAllFields) }),
  };
  console.error(JSON.stringify({ name, ...evaluation.metrics }));

  const guarded = shuffle(
    held.map(({ paper }) => paper),
    seededRandom(1),
  ).slice(0, guardPapers);
  const stage = { ...fitWithout('final', guarded), calibration };
  const learnedFrom = corpus.where((paper) => own.labelsOf(paper).length > 0).filter((it) => !guarded.includes(it));
  const gold = learnedFrom.filter((paper) => own.isGold(corpus.papers[paper]));
  const anchors = shuffle(gold, seededRandom(2)).slice(0, ANCHOR_PAPERS);
  return {
    card: {
      recipe,
      labels: labelsOf(name, folder),
      ...rule,
      languages: ['en'],
      papers: learnedFrom.length,
      evaluation,
      topFeatures: topFeatures(stage, recipe),
      credit,
      limits,
    },
    featureVersion: FEATURE_VERSION,
    stages: [stage],
    ...scopesOf(name, corpus, folder),
    guard: makeGuard({ words: corpus.words, labelSets }, stage.vocabulary, { heldOut: guarded, anchors }),
  };
}
