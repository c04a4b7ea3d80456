// For a corpus with many labels, where a model for each would take hours: the subjects that do not fit their papers. A subject
// fits if the paper is near its names or near its other papers in the table of word vectors, or has one of its names.
import { addScaled, denseRow, dot, zeros } from '../../features/matrix.js';
import { mean } from '../../metrics/figures.js';
import { seededRandom } from '../../metrics/random.js';
import { paperLanguage } from '../../text/paper-language.js';
import { valuesOf } from '../../vectors/rows.js';
import { createIndexer } from '../indexing/build.js';
import { CandidateFinder } from '../indexing/candidates.js';
import { type IndexCorpus, type IndexSource, readIndexCorpus } from '../indexing/corpus.js';
import { WIDTH } from '../indexing/encoder.js';
import { fitEncoder } from '../indexing/encoder-training.js';
import { listAt } from '../indexing/lists.js';
import { QueryReader } from '../indexing/query.js';
import { createShortlister } from '../indexing/ranking.js';
import { sigmoid } from '../learners/learner.js';
import type { Suggestion } from './labelling.js';

/** A subject is doubted if it fits its paper no better than this many standard deviations above a subject drawn by chance. */
const DOUBTED_FIT = Number(process.env.DF ?? 0.5);
/** At most this share of the papers is doubted, and no more than so many. */
const MOST_DOUBTS = { share: 0.2, papers: 2000 };
const SUGGESTED_CHANCE = 0.25;

/** The higher of a paper's cosines with a subject's names and with the sum of the subject's other papers. */
function createFit({ papers, subjects }: IndexCorpus): (paper: number, subject: number, isOwn: boolean) => number {
  const sums = zeros(subjects.inTable.scales.length, WIDTH);
  for (let paper = 0; paper < papers.inTable.scales.length; paper++)
    for (const subject of listAt(papers.labelSets, paper))
      addScaled(denseRow(sums, subject), valuesOf(papers.inTable, paper), 1);
  return (paper, subject, isOwn) => {
    const vector = valuesOf(papers.inTable, paper);
    const others = addScaled(denseRow(sums, subject).slice(), vector, -Number(isOwn));
    const [length, name] = [Math.sqrt(dot(others, others)), valuesOf(subjects.inTable, subject)];
    const cosines = [
      length > 0.01 ? dot(vector, others) / length : [],
      name.some(Boolean) ? dot(vector, name) : [],
    ].flat();
    // With neither a name nor another paper, nothing speaks against the subject.
    return cosines.length > 0 && vector.some(Boolean) ? Math.max(...cosines) : 1;
  };
}

/** For each paper that has any, its doubted subjects and how far the worst falls short. The clearest cases come first. */
function misfits(corpus: IndexCorpus): { paper: number; doubted: number[]; score: number }[] {
  const { labelSets, names, inTable } = corpus.papers;
  const [fit, random] = [createFit(corpus), seededRandom(1)];
  const rows = [...Array(inTable.scales.length).keys()];
  const byChance = rows
    .map((paper) => [paper, labelSets.items[Math.floor(random() * labelSets.items.length)]])
    .flatMap(([paper, subject]) => (listAt(labelSets, paper).includes(subject) ? [] : fit(paper, subject, false)))
    .filter((cosine) => cosine < 1);
  const centre = mean(byChance, (cosine) => cosine);
  const spread = Math.sqrt(mean(byChance, (cosine) => (cosine - centre) ** 2)) || 1;
  return rows
    .flatMap((paper) => {
      const named = listAt(names, paper).map((found) => corpus.subjectOfName[found >> 1]);
      const shortfall = (subject: number): number => DOUBTED_FIT - (fit(paper, subject, true) - centre) / spread;
      const doubted = [...listAt(labelSets, paper)].filter(
        (subject) => !named.includes(subject) && shortfall(subject) > 0,
      );
      return doubted.length > 0 ? { paper, doubted, score: Math.max(...doubted.map(shortfall)) } : [];
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, Math.min(MOST_DOUBTS.papers, Math.ceil(MOST_DOUBTS.share * rows.length)));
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
    const text = paperAt(paper);
    const query = reader.queryOf(text, reader.languageOf(text, paperLanguage(text)), table);
    const { subjects: ranked, guesses } = shortlistOf(finder.gather(query), 1);
    const kept = labelSets[paper].filter((subject) => !doubted.includes(subject));
    const likely = ranked.filter(
      (_, rank) => sigmoid(guesses[rank]) >= SUGGESTED_CHANCE || (rank === 0 && kept.length === 0),
    );
    return { row: paper, score, labels: [...new Set([...kept, ...likely])].map((subject) => subjects[subject].label) };
  });
}
