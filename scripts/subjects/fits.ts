// How each of the four subject models is fitted. Their sizes and costs are in the recipes of models/shipped.json.
import type { Vocabulary } from '#src/core/features/vocabulary.js';
import type { LearnerOptions } from '#src/core/learn/learners/learners.js';
import { type Network, packNetwork, withLinear } from '#src/core/learn/learners/network.js';
import type { Recipe } from '#src/core/learn/scoring/recipe.js';
import type { SubjectCorpus } from './corpus.js';
import { type Head, trainJointNetwork } from './joint-network.js';
import type { Collection, SubjectPaper } from './papers.js';
import { trainSvm } from './weighted-svm.js';

export interface Fit<Learned = unknown> {
  vocabulary: Vocabulary;
  learned: Learned;
}

/** Keeps a network on disk, since it is most of a fit's time. */
type Keep = (work: () => Fit<Network>) => Fit<Network>;

/** The labels of each model, in the order of their numbers. */
export type Schemes = Record<'fields' | 'arxiv' | 'nlp', readonly string[]>;

export interface SubjectModel {
  labelsOf(paper: SubjectPaper): readonly string[];
  /** Whether the paper's labels are true ones, which the model may be calibrated and scored on. */
  isGold(paper: SubjectPaper): boolean;
  /** Each says which papers one fit leaves out. */
  folds: readonly ((paper: SubjectPaper) => boolean)[];
  fit(corpus: SubjectCorpus, papers: readonly number[], recipe: Recipe, schemes: Schemes, keep: Keep): Fit;
}

/** Whole journals are held out, so `fields` needs a larger share to have some of each field. */
const HELD_OUT: Record<Collection, number> = {
  arxiv: 0.06,
  fields: 0.2,
  'other-fields': 0.2,
  nlp: 0,
  'other-texts': 0,
};
const isHeldOut = ({ draw, collection }: SubjectPaper): boolean => draw < HELD_OUT[collection];
/** A journal of this many papers counts half as much for each, or the model would learn the journal and not its field. */
const LARGE_JOURNAL = 50;

function learnerOf<Type extends LearnerOptions['type']>(
  { learner }: Recipe,
  type: Type,
): LearnerOptions & { type: Type } {
  if (learner.type !== type) throw new Error(`The recipe's learner must be ${type}.`);
  return learner as LearnerOptions & { type: Type };
}

/** Each field keeps its total weight, which is spread more evenly over its journals. */
function journalWeights(papers: readonly SubjectPaper[]): Map<SubjectPaper, number> {
  const add = (sums: Map<unknown, number>, key: unknown, value: number): unknown =>
    sums.set(key, (sums.get(key) ?? 0) + value);
  const [journalSizes, fieldSizes, fieldWeights] = [1, 2, 3].map(() => new Map<unknown, number>());
  const gold = papers.filter(({ collection }) => collection === 'fields');
  for (const { journal } of gold) if (journal) add(journalSizes, journal, 1);
  const weightOf = ({ journal }: SubjectPaper): number => 1 / (1 + (journalSizes.get(journal) ?? 0) / LARGE_JOURNAL);
  for (const paper of gold) {
    add(fieldSizes, paper.fields[0], 1);
    add(fieldWeights, paper.fields[0], weightOf(paper));
  }
  const scaleOf = (field: string): number => (fieldSizes.get(field) as number) / (fieldWeights.get(field) as number);
  return new Map(gold.map((paper) => [paper, weightOf(paper) * scaleOf(paper.fields[0])]));
}

/** A field that was mapped from another collection's label counts for little, since that draws its lines elsewhere. */
function fieldsHead({ papers }: SubjectCorpus, { fields }: Schemes, weight: number): Head {
  const gold = journalWeights(papers);
  const mapped = ({ collection, fields: own }: SubjectPaper): number =>
    own.length === 0 ? 0 : collection === 'other-fields' ? 0.4 : 0.04;
  return {
    labels: fields,
    labelsOf: (paper) => paper.fields,
    weightOf: (paper) => (paper.collection === 'fields' ? weight * (gold.get(paper) as number) : mapped(paper)),
  };
}

function categoriesHead({ arxiv }: Schemes): Head {
  return {
    labels: arxiv,
    labelsOf: ({ categories }) => categories,
    weightOf: ({ categories }) => Number(categories.length > 0),
  };
}

/** The papers of all fields count more, as they are the ones that a crawl is made of. */
function csHead(weight: number): Head {
  return {
    labels: ['cs'],
    labelsOf: ({ isCs }) => (isCs ? ['cs'] : []),
    weightOf: ({ collection }) => (collection === 'fields' ? 1.5 * weight : weight),
  };
}

const isCs: SubjectModel = {
  labelsOf: (paper) => [paper.isCs ? 'cs' : 'non-cs'],
  isGold: ({ collection }) => HELD_OUT[collection] > 0,
  folds: [isHeldOut],
  fit(corpus, papers, recipe, schemes, keep) {
    const { units, terms, unitDropout, adversarial } = learnerOf(recipe, 'network');
    return keep(() => {
      const vocabulary = corpus.vocabulary(papers, terms, { fields: 2 }, recipe.features.minPapers);
      const layers = trainJointNetwork(corpus, papers, vocabulary, {
        ...{ units, terms, unitDropout, adversarial, termDropout: 0.65, passes: 12 },
        steps: { inner: 0.6, outer: 0.0005 },
        heads: [csHead(10), fieldsHead(corpus, schemes, 0.3), categoriesHead(schemes)],
        repeats: { arxiv: 1, fields: 4, 'other-fields': 1, nlp: 0.3, 'other-texts': 1 },
      });
      return { vocabulary, learned: packNetwork(layers, { labels: 1, mirrored: true }) };
    });
  },
};

const fields: SubjectModel = {
  labelsOf: (paper) => paper.fields,
  isGold: ({ collection }) => collection === 'fields',
  folds: [isHeldOut],
  fit(corpus, papers, recipe, schemes, keep) {
    const { units, terms, unitDropout, adversarial, averagedWith } = learnerOf(recipe, 'network');
    const { maxTerms, minPapers } = recipe.features;
    const head = fieldsHead(corpus, schemes, 1);
    const { vocabulary, learned } = keep(() => {
      const own = corpus.vocabulary(papers, maxTerms, { fields: 8, 'other-fields': 2 }, minPapers);
      const layers = trainJointNetwork(corpus, papers, own, {
        ...{ units, terms, unitDropout, adversarial, termDropout: 0.7, passes: 8 },
        heads: [head, csHead(1), categoriesHead(schemes)],
        repeats: { arxiv: 1, fields: 3, 'other-fields': 1, nlp: 0.5 },
      });
      return { vocabulary: own, learned: packNetwork(layers, { labels: head.labels.length, mirrored: false }) };
    });
    const gold = papers.filter((paper) => fields.isGold(corpus.papers[paper]));
    const linear = averagedWith && trainSvm(corpus, gold, vocabulary, head, averagedWith);
    return { vocabulary, learned: withLinear(learned, linear) };
  },
};

const arxiv: SubjectModel = {
  labelsOf: (paper) => paper.categories,
  isGold: ({ collection }) => collection === 'arxiv',
  folds: [isHeldOut],
  fit(corpus, papers, recipe, schemes, keep) {
    const { units, terms, unitDropout, adversarial, averagedWith } = learnerOf(recipe, 'network');
    const head = categoriesHead(schemes);
    const { vocabulary, learned } = keep(() => {
      const own = corpus.vocabulary(papers, recipe.features.maxTerms, { fields: 0.5 }, recipe.features.minPapers);
      const layers = trainJointNetwork(corpus, papers, own, {
        ...{ units, terms, unitDropout, adversarial, termDropout: 0.45 },
        heads: [head, csHead(1), fieldsHead(corpus, schemes, 1)],
        repeats: { arxiv: 1, fields: 1, 'other-fields': 0.3, nlp: 0.3 },
      });
      return { vocabulary: own, learned: packNetwork(layers, { labels: head.labels.length, mirrored: false }) };
    });
    const gold = papers.filter((paper) => corpus.papers[paper].categories.length > 0);
    const linear = averagedWith && trainSvm(corpus, gold, vocabulary, head, { ...averagedWith, idfPower: 0.5 });
    return { vocabulary, learned: withLinear(learned, linear) };
  },
};

const NLP_FOLDS = 5;

const nlp: SubjectModel = {
  labelsOf: (paper) => paper.topics,
  isGold: ({ collection }) => collection === 'nlp',
  folds: Array.from(
    { length: NLP_FOLDS },
    (_, fold) =>
      ({ draw }) =>
        Math.floor(draw * NLP_FOLDS) === fold,
  ),
  fit(corpus, papers, recipe, schemes) {
    const gold = papers.filter((paper) => nlp.isGold(corpus.papers[paper]));
    const vocabulary = corpus.vocabulary(gold, recipe.features.maxTerms, {}, recipe.features.minPapers);
    const head = { labels: schemes.nlp, labelsOf: nlp.labelsOf, weightOf: (): number => 1 };
    return { vocabulary, learned: trainSvm(corpus, gold, vocabulary, head, learnerOf(recipe, 'svm')) };
  },
};

export const SUBJECT_MODELS = { 'is-cs': isCs, fields, arxiv, nlp };
export type SubjectName = keyof typeof SUBJECT_MODELS;
