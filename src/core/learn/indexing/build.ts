// Builds an index from a tokenised corpus, and fits its ranking trees on held-out papers.
import { sparseRow } from '../../features/sparse.js';
import { seededSample } from '../../metrics/random.js';
import { withCells } from '../../vectors/cells.js';
import { dequantiseRow, type QuantisedRows, rowsFrom } from '../../vectors/rows.js';
import { type BoostedTrees, binRows, fitToBins } from '../learners/boosted-trees.js';
import { buildCatalogue } from './catalogue.js';
import type { IndexCorpus } from './corpus.js';
import { createEncoder, type Texts, VECTOR_COARSENESS, WIDTH } from './encoder.js';
import type { Shortlist } from './ranking.js';
import { SIGNAL_COUNT, signalsAt } from './signals.js';
import type { UnrankedIndex } from './subject-index.js';

/** Encodes the whole corpus once, and returns a function that builds an index of any subset of its rows. */
export function createIndexer(corpus: IndexCorpus, encoder: QuantisedRows): (rows: readonly number[]) => UnrankedIndex {
  const { lexicon, papers, subjects, subjectOfName } = corpus;
  const encode = createEncoder(encoder);
  const encodeAll = ({ terms, inTable }: Texts): QuantisedRows =>
    rowsFrom(inTable.scales.length, WIDTH, VECTOR_COARSENESS, (row) =>
      encode(sparseRow(terms, row), dequantiseRow(inTable, row)),
    );
  const { names, broader } = subjects;
  const named = {
    names,
    broader,
    inTable: subjects.inTable,
    encoded: withCells(encodeAll(subjects)),
  };
  const shape = {
    subjectCount: subjects.inTable.scales.length,
    languageCount: lexicon.languages.length,
    subjectOfName,
  };
  const vectors = withCells(encodeAll(papers));
  return (rows) => ({ lexicon, encoder, subjects: named, catalogue: buildCatalogue(papers, vectors, rows, shape) });
}

/** The candidates of a paper that was held out of the index, and its true subjects. */
export interface RankingExample {
  shortlist: Shortlist;
  wanted: readonly number[];
}

const NO_TREES: BoostedTrees = { depth: 1, signals: new Uint16Array(), values: new Float32Array() };
/** With fewer papers than this, trees would not improve on the first guess. */
const FEWEST_EXAMPLES = 10;
/** How many rows are sampled to choose the bins of the signals. */
const BINNED_SAMPLE = 15_000;

/** More papers can support more trees, and deeper ones. */
function treeOptions(examples: number): Parameters<typeof fitToBins>[2] {
  const trees = Math.min(200, Math.round(30 + 2.5 * Math.sqrt(examples)));
  const depth = examples < 300 ? 3 : examples < 3000 ? 4 : 5;
  return { trees, depth, step: 0.07, penalty: 25, rowsPerTree: 16_000, signalShare: 0.3 };
}

export function fitTrees(examples: readonly RankingExample[]): BoostedTrees {
  const [rows, wanted, starts]: [Float32Array[], number[], number[]] = [[], [], []];
  for (const example of examples) {
    const { subjects, signals, guesses } = example.shortlist;
    for (let row = 0; row < signals.length / SIGNAL_COUNT; row++) {
      rows.push(signalsAt(example.shortlist, row));
      wanted.push(Number(example.wanted.includes(subjects[row])));
      starts.push(guesses[row]);
    }
  }
  if (examples.length < FEWEST_EXAMPLES || rows.length === 0) return NO_TREES;
  const targets = { wanted, starts, weights: new Uint8Array(rows.length).fill(1) };
  return fitToBins(binRows(rows, seededSample(rows, BINNED_SAMPLE)), targets, treeOptions(examples.length));
}
