// For a corpus with many labels, where a model for each would take hours: the subjects that do not fit their papers. A subject
// fits if the paper has one of its names, or in the table of word vectors is near its names or its other papers.

import { listAt, listHas } from '../../features/lists.js';
import { addScaled, denseRow, dot, scaleTo, zeros } from '../../features/matrix.js';
import { mean } from '../../metrics/figures.js';
import { seededRandom } from '../../metrics/random.js';
import { valuesOf } from '../../vectors/rows.js';
import { createIndexer } from '../indexing/build.js';
import { CandidateFinder } from '../indexing/candidates.js';
import { type IndexCorpus, type IndexSource, readIndexCorpus } from '../indexing/corpus.js';
import { WIDTH } from '../indexing/encoder.js';
import { fitEncoder } from '../indexing/encoder-training.js';
import { QueryReader } from '../indexing/query.js';
import { createShortlister } from '../indexing/ranking.js';
import { sigmoid } from '../learners/learner.js';
import type { Suggestion } from './labelling.js';

/** A subject is doubted once its fit is this much likelier, in log-odds, for a subject drawn by chance than for a right one. */
const LEAST_EVIDENCE = 2.5;
/** The log-odds that a subject is wrong, before any evidence. */
const PRIOR_LOG_ODDS = -3;
const MOST_DOUBTS = 2000;
const SUGGESTED_CHANCE = 0.25;
/** A subject's usual fit is pulled towards that of all subjects of its size, as if by this many more papers. */
const USUAL_PAPERS = 3;

/** A paper and a subject. `fit` is the higher of the paper's cosines with the subject's names and with its other papers. */
interface Pair {
  paper: number;
  subject: number;
  fit: number;
  /** How many other papers the subject has. */
  others: number;
}

/** Gives no pair where the subject has neither a name nor another paper, so that nothing can speak against it. */
function createPairer({ papers, subjects }: IndexCorpus): (paper: number, subject: number) => Pair | [] {
  const [sums, counts] = [zeros(subjects.inTable.scales.length, WIDTH), new Int32Array(subjects.inTable.scales.length)];
  for (let paper = 0; paper < papers.inTable.scales.length; paper++) {
    for (const subject of listAt(papers.labelSets, paper)) {
      addScaled(denseRow(sums, subject), valuesOf(papers.inTable, paper), 1);
      counts[subject]++;
    }
  }
  return (paper, subject) => {
    const [vector, own] = [valuesOf(papers.inTable, paper), Number(listHas(papers.labelSets, paper, subject))];
    const others = counts[subject] - own;
    const cosines = [
      others > 0 ? dot(vector, scaleTo(addScaled(denseRow(sums, subject).slice(), vector, -own))) : [],
      subjects.inTable.scales[subject] > 0 ? dot(vector, valuesOf(subjects.inTable, subject)) : [],
    ].flat();
    return cosines.length > 0 && papers.inTable.scales[paper] > 0
      ? { paper, subject, fit: Math.max(...cosines), others }
      : [];
  };
}

/** Subjects with no other paper, with a few and with many fit their papers differently. */
function sizeClassOf({ others }: Pair): number {
  return others === 0 ? 0 : others < 4 ? 1 : 2;
}

function statisticsOf(pairs: readonly Pair[]): { centre: number; variance: number }[] {
  return [0, 1, 2].map((sizeClass) => {
    const own = pairs.filter((pair) => sizeClassOf(pair) === sizeClass);
    const centre = mean(own, ({ fit }) => fit);
    return { centre, variance: mean(own, ({ fit }) => (fit - centre) ** 2) };
  });
}

/** For each pair that is given, the log of how much likelier its fit is by chance than for a right subject. Both are taken to be normal. */
function evidenceAgainst(given: readonly Pair[], byChance: readonly Pair[]): number[] {
  const [right, wrong] = [given, byChance].map(statisticsOf);
  const totals = new Map<number, number>();
  for (const { subject, fit } of given) totals.set(subject, (totals.get(subject) ?? 0) + fit);
  return given.map((pair) => {
    const [{ centre, variance }, chance] = [right[sizeClassOf(pair)], wrong[sizeClassOf(pair)].centre];
    const usual =
      ((totals.get(pair.subject) as number) - pair.fit + USUAL_PAPERS * centre) / (pair.others + USUAL_PAPERS);
    return variance > 0 && usual > chance ? ((usual - chance) * ((usual + chance) / 2 - pair.fit)) / variance : 0;
  });
}

/** The papers that have doubted subjects, the clearest cases first. All of a paper's may be wrong together, as in a shifted row. */
function misfits(corpus: IndexCorpus): { paper: number; doubted: number[]; score: number }[] {
  const { labelSets, names, inTable } = corpus.papers;
  const [pairOf, random, rows] = [createPairer(corpus), seededRandom(1), [...inTable.scales.keys()]];
  const given = rows.flatMap((paper) => [...listAt(labelSets, paper)].flatMap((subject) => pairOf(paper, subject)));
  const byChance = rows.flatMap((paper) => {
    // Half are drawn among all subjects, so that those with no papers are among them.
    const subject =
      paper % 2
        ? labelSets.items[Math.floor(random() * labelSets.items.length)]
        : Math.floor(random() * corpus.subjects.inTable.scales.length);
    return listHas(labelSets, paper, subject) ? [] : pairOf(paper, subject);
  });
  const byPaper = rows.map((): { subject: number; evidence: number }[] => []);
  for (const [at, evidence] of evidenceAgainst(given, byChance).entries()) {
    const { paper, subject } = given[at];
    const isNamed = listAt(names, paper).some((found) => corpus.subjectOfName[found >> 1] === subject);
    byPaper[paper].push({ subject, evidence: isNamed ? Math.min(evidence, -LEAST_EVIDENCE) : evidence });
  }
  return byPaper
    .flatMap((own, paper) => {
      // A paper's subjects are alike, so their evidence is worth less than its sum.
      const together = own.reduce((sum, { evidence }) => sum + evidence, 0) / Math.sqrt(own.length || 1);
      const strongest = Math.max(together, ...own.map(({ evidence }) => evidence));
      const doubted = own.filter(({ evidence }) => evidence >= (together >= LEAST_EVIDENCE ? 0 : LEAST_EVIDENCE));
      return doubted.length > 0
        ? { paper, doubted: doubted.map(({ subject }) => subject), score: strongest + PRIOR_LOG_ODDS }
        : [];
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_DOUBTS);
}

/** A doubt keeps the paper's other subjects, and adds those that an index of the undoubted papers finds likely. */
export function doubtfulSubjects(source: IndexSource): Suggestion[] {
  const { labelSets, subjects, paperAt, table, features } = source;
  const corpus = readIndexCorpus(source, () => {});
  const doubts = misfits(corpus);
  const isDoubted = new Set(doubts.map(({ paper }) => paper));
  // An encoder that has learned from no papers is the table itself.
  const encoder = fitEncoder({ ...corpus, labelSets: corpus.papers.labelSets, rows: [] }, 1, () => {});
  const index = createIndexer(corpus, encoder)([...labelSets.keys()].filter((paper) => !isDoubted.has(paper)));
  const [reader, finder] = [new QueryReader(corpus.lexicon, features), new CandidateFinder(index)];
  const shortlistOf = createShortlister(index, finder.encodedNames);
  return doubts.map(({ paper, doubted, score }) => {
    const query = reader.queryOf(paperAt(paper), table);
    const { subjects: ranked, guesses } = shortlistOf(finder.gather(query), 1);
    const kept = labelSets[paper].filter((subject) => !doubted.includes(subject));
    const likely = ranked.filter(
      (_, rank) => sigmoid(guesses[rank]) >= SUGGESTED_CHANCE || (rank === 0 && kept.length === 0),
    );
    return { row: paper, score, labels: [...new Set([...kept, ...likely])].map((subject) => subjects[subject].label) };
  });
}
