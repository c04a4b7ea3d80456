// Finds subjects that do not fit their papers, in a corpus with so many labels that a model for each would take hours.
// A subject fits if the paper contains one of its names, or if the paper is near the subject's names or its other
// papers in the table of word vectors.

import { listAt, listHas } from '../../features/lists.js';
import { addScaled, denseRow, dot, scaleTo, zeros } from '../../features/matrix.js';
import { mean } from '../../metrics/figures.js';
import { seededRandom } from '../../metrics/random.js';
import { dequantiseRow } from '../../vectors/rows.js';
import { createIndexer } from '../indexing/build.js';
import { CandidateFinder } from '../indexing/candidates.js';
import { type IndexCorpus, type IndexSource, readIndexCorpus } from '../indexing/corpus.js';
import { WIDTH } from '../indexing/encoder.js';
import { fitEncoder } from '../indexing/encoder-training.js';
import { QueryReader } from '../indexing/query.js';
import { createShortlister } from '../indexing/ranking.js';
import { sigmoid } from '../learners/learner.js';
import type { Suggestion } from './labelling.js';

/**
 * A subject is doubted if the log-likelihood ratio of its fit, for a random against a correct subject, reaches this.
 */
const LEAST_EVIDENCE = 2.5;
/** The log-odds that a subject is wrong, before any evidence. */
const PRIOR_LOG_ODDS = -3;
const MOST_DOUBTS = 2000;
/** A replacement subject is suggested if its probability is at least this. */
const SUGGESTED_PROBABILITY = 0.25;
/** A subject's mean fit is smoothed towards the mean of its size class, with the weight of this many papers. */
const SMOOTHING_PAPERS = 3;

/** `fit` is the higher of two cosines: the paper's with the subject's names, and with the subject's other papers. */
interface SubjectFit {
  paper: number;
  subject: number;
  fit: number;
  /** How many other papers the subject has. */
  others: number;
}

/**
 * Returns a function that measures a pair's fit. That gives [] if there is nothing to compare: the paper has no vector,
 * or the subject has neither a name nor another paper.
 */
function createPairer({ papers, subjects }: IndexCorpus): (paper: number, subject: number) => SubjectFit | [] {
  const [sums, counts] = [zeros(subjects.inTable.scales.length, WIDTH), new Int32Array(subjects.inTable.scales.length)];
  for (let paper = 0; paper < papers.inTable.scales.length; paper++) {
    for (const subject of listAt(papers.labelSets, paper)) {
      addScaled(denseRow(sums, subject), dequantiseRow(papers.inTable, paper), 1);
      counts[subject]++;
    }
  }
  return (paper, subject) => {
    const [vector, hasSubject] = [
      dequantiseRow(papers.inTable, paper),
      Number(listHas(papers.labelSets, paper, subject)),
    ];
    const others = counts[subject] - hasSubject;
    const cosines = [
      others > 0 ? dot(vector, scaleTo(addScaled(denseRow(sums, subject).slice(), vector, -hasSubject))) : [],
      subjects.inTable.scales[subject] > 0 ? dot(vector, dequantiseRow(subjects.inTable, subject)) : [],
    ].flat();
    return cosines.length > 0 && papers.inTable.scales[paper] > 0
      ? { paper, subject, fit: Math.max(...cosines), others }
      : [];
  };
}

/**
 * Subjects with no other papers, a few, or many have different distributions of fit, so each class is modelled apart.
 */
function classifySize({ others }: SubjectFit): number {
  return others === 0 ? 0 : others < 4 ? 1 : 2;
}

function fitDistributions(pairs: readonly SubjectFit[]): { centre: number; variance: number }[] {
  return [0, 1, 2].map((sizeClass) => {
    const members = pairs.filter((pair) => classifySize(pair) === sizeClass);
    const centre = mean(members, ({ fit }) => fit);
    return { centre, variance: mean(members, ({ fit }) => (fit - centre) ** 2) };
  });
}

/**
 * For each assigned pair, the log-likelihood ratio of its fit for a random against a correct subject. Both
 * distributions are taken to be normal.
 */
function evidenceAgainst(assigned: readonly SubjectFit[], randomPairs: readonly SubjectFit[]): number[] {
  const [right, wrong] = [assigned, randomPairs].map(fitDistributions);
  const totals = new Map<number, number>();
  for (const { subject, fit } of assigned) totals.set(subject, (totals.get(subject) ?? 0) + fit);
  return assigned.map((pair) => {
    const [{ centre, variance }, randomMean] = [right[classifySize(pair)], wrong[classifySize(pair)].centre];
    const expected =
      ((totals.get(pair.subject) as number) - pair.fit + SMOOTHING_PAPERS * centre) / (pair.others + SMOOTHING_PAPERS);
    return variance > 0 && expected > randomMean
      ? ((expected - randomMean) * ((expected + randomMean) / 2 - pair.fit)) / variance
      : 0;
  });
}

/**
 * The papers that have doubted subjects, clearest first. All of a paper's subjects may be wrong, as in a shifted row.
 */
function findMisfits(corpus: IndexCorpus): { paper: number; doubted: number[]; score: number }[] {
  const { labelSets, names, inTable } = corpus.papers;
  const [measurePair, random, rows] = [createPairer(corpus), seededRandom(1), [...inTable.scales.keys()]];
  const assigned = rows.flatMap((paper) =>
    [...listAt(labelSets, paper)].flatMap((subject) => measurePair(paper, subject)),
  );
  const randomPairs = rows.flatMap((paper) => {
    // Half are drawn by frequency and half uniformly, so that subjects with no papers are included.
    const subject =
      paper % 2
        ? labelSets.items[Math.floor(random() * labelSets.items.length)]
        : Math.floor(random() * corpus.subjects.inTable.scales.length);
    return listHas(labelSets, paper, subject) ? [] : measurePair(paper, subject);
  });
  const byPaper = rows.map((): { subject: number; evidence: number }[] => []);
  for (const [at, evidence] of evidenceAgainst(assigned, randomPairs).entries()) {
    const { paper, subject } = assigned[at];
    const isNamed = listAt(names, paper).some((found) => corpus.subjectOfName[found >> 1] === subject);
    byPaper[paper].push({ subject, evidence: isNamed ? Math.min(evidence, -LEAST_EVIDENCE) : evidence });
  }
  return byPaper
    .flatMap((subjects, paper) => {
      // A paper's subjects are correlated, so their combined evidence is less than its sum.
      const together = subjects.reduce((sum, { evidence }) => sum + evidence, 0) / Math.sqrt(subjects.length || 1);
      const strongest = Math.max(together, ...subjects.map(({ evidence }) => evidence));
      const doubted = subjects.filter(({ evidence }) => evidence >= (together >= LEAST_EVIDENCE ? 0 : LEAST_EVIDENCE));
      return doubted.length > 0
        ? { paper, doubted: doubted.map(({ subject }) => subject), score: strongest + PRIOR_LOG_ODDS }
        : [];
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_DOUBTS);
}

/**
 * Each suggestion keeps the paper's undoubted subjects, and adds the likely ones by an index of the undoubted papers.
 */
export function doubtfulSubjects(source: IndexSource): Suggestion[] {
  const { labelSets, subjects, paperAt, table, features } = source;
  const corpus = readIndexCorpus(source, () => {});
  const doubts = findMisfits(corpus);
  const isDoubted = new Set(doubts.map(({ paper }) => paper));
  // An encoder that is fitted on no papers just gives the table's vectors.
  const encoder = fitEncoder({ ...corpus, labelSets: corpus.papers.labelSets, rows: [] }, 1, () => {});
  const index = createIndexer(corpus, encoder)([...labelSets.keys()].filter((paper) => !isDoubted.has(paper)));
  const [reader, finder] = [new QueryReader(corpus.lexicon, features), new CandidateFinder(index)];
  const makeShortlist = createShortlister(index, finder.encodedNames);
  return doubts.map(({ paper, doubted, score }) => {
    const query = reader.buildQuery(paperAt(paper), table);
    const { subjects: ranked, guesses } = makeShortlist(finder.gather(query), 1);
    const kept = labelSets[paper].filter((subject) => !doubted.includes(subject));
    const likely = ranked.filter(
      (_, rank) => sigmoid(guesses[rank]) >= SUGGESTED_PROBABILITY || (rank === 0 && kept.length === 0),
    );
    return { row: paper, score, labels: [...new Set([...kept, ...likely])].map((subject) => subjects[subject].label) };
  });
}
