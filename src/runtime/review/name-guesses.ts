// For a corpus with a scheme and few labelled papers, guesses labels from the labels' names, as training would.
import { denseRow, largestColumns, type Matrix, matrixFrom } from '../../core/features/matrix.js';
import { stack } from '../../core/features/sparse.js';
import type { Suggestion } from '../../core/learn/review/labelling.js';
import type { Hyperplane } from '../../core/learn/review/paper-space.js';
import { typicalDoubts } from '../../core/learn/review/typical.js';
import { MOST_UNLABELLED } from '../../core/learn/training/from-names.js';
import { buildSubjectSpace, type SubjectSpace, softLabels } from '../../core/learn/training/soft-labels.js';
import { embedCorpusPaper, type NamedCorpus, nameVectors } from '../../core/learn/training/table-vectors.js';
import { findMajorityLabel, mean } from '../../core/metrics/figures.js';
import { seededSample } from '../../core/metrics/random.js';
import type { Scheme } from '../../core/records/scheme.js';
import { paperLanguage } from '../../core/text/paper-language.js';
import { WIDTHS } from '../../core/vectors/word-vectors.js';
import { WORD_VECTORS } from '../readers/learned-parts.js';
import { type LoadedCorpus, reviewedPaper } from './loaded-corpus.js';

interface CorpusSpace extends NamedCorpus {
  /** The corpus's rows that are in the space. `places` maps each row to its index in the space. */
  rows: number[];
  places: Map<number, number>;
  space: SubjectSpace;
}

const LANGUAGE_SAMPLE = 100;

const spaceCache = new WeakMap<LoadedCorpus, CorpusSpace>();

/** Builds the vector space of a corpus. A large corpus is sampled, but the `known` rows are always included. */
function buildCorpusSpace(corpus: LoadedCorpus, known: readonly number[]): CorpusSpace {
  const rows = [...new Set([...known, ...seededSample([...corpus.keys.keys()], MOST_UNLABELLED)])];
  const papers = rows.map((row) => reviewedPaper(corpus.fieldsAt(row)));
  const language =
    findMajorityLabel(seededSample(papers, LANGUAGE_SAMPLE).flatMap((paper) => paperLanguage(paper) ?? [])) ?? 'en';
  const { vectorizeTerms: termsOf, vocabulary } = corpus.survey.space;
  const terms = stack(papers.map(termsOf), vocabulary.first.length);
  const inTable = matrixFrom(papers, WIDTHS.terms, (paper) => embedCorpusPaper(WORD_VECTORS, paper, language));
  const places = new Map(rows.map((row, place) => [row, place]));
  return { language, terms, vectorizeTerms: termsOf, inTable, rows, places, space: buildSubjectSpace(inTable, terms) };
}

/** Scores a term by how much more a label's papers use it than the corpus does. */
function scoreLabelTerms({ terms }: CorpusSpace, probabilities: Matrix, label: number): Hyperplane {
  const chances = Array.from({ length: probabilities.rows }, (_, place) => denseRow(probabilities, place)[label]);
  const share = mean(chances, (chance) => chance);
  const weights = new Float32Array(terms.termCount);
  for (const [place, chance] of chances.entries()) {
    for (let i = terms.starts[place]; i < terms.starts[place + 1]; i++)
      weights[terms.terms[i]] += (terms.values[i] * (chance - share)) / (share * chances.length || 1);
  }
  return { weights, bias: 0 };
}

/** The unread papers that would teach the most. `known` are the papers that have labels, or are known to have none. */
export function suggestFromNames(
  corpus: LoadedCorpus,
  { labels }: Scheme,
  { known, unread }: { known: readonly number[]; unread: readonly number[] },
  count: number,
): (Suggestion & { model?: Hyperplane })[] {
  const earlier = spaceCache.get(corpus);
  const corpusSpace =
    earlier && known.every((row) => earlier.places.has(row)) ? earlier : buildCorpusSpace(corpus, known);
  spaceCache.set(corpus, corpusSpace);
  const { rows, places, space } = corpusSpace;
  const numbers = new Map(labels.map(({ label }, number) => [label, number]));
  const examples = new Map(
    known.map((row) => [places.get(row) as number, corpus.labels[row].flatMap((label) => numbers.get(label) ?? [])]),
  );
  const sorted = softLabels(space, nameVectors(WORD_VECTORS, labels, corpusSpace), examples);
  const guesses = largestColumns(sorted.probabilities);
  const models = new Map<number, Hyperplane>();
  const offered = typicalDoubts(
    space.places,
    sorted,
    unread.flatMap((row) => places.get(row) ?? []),
    count,
  );
  return offered.map((place, rank) => {
    const [row, guess, score] = [rows[place], guesses[place], -Math.log1p(rank)];
    if (sorted.isStray[place]) return { row, score, labels: [] };
    if (!models.has(guess)) models.set(guess, scoreLabelTerms(corpusSpace, sorted.probabilities, guess));
    return { row, score, labels: [labels[guess].label], model: models.get(guess) };
  });
}
