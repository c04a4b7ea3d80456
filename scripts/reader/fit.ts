// Trains the reader's labellers on lessons, the training examples that lessons.ts makes from each document.
import { type BoostedTrees, fitBoostedTrees, type TreeOptions } from '#src/core/learn/learners/boosted-trees.js';
import { fitCrf } from '#src/core/learn/learners/crf.js';
import { fitSequenceLabeller, type SequenceLabeller } from '#src/core/learn/learners/sequence-labeller.js';
import { seededRandom } from '#src/core/metrics/random.js';
import { WORD_FEATURE_BITS } from '#src/core/segment/labels/features/word-features.js';
import { LINE_PASSES } from '#src/core/segment/labels/label-lines.js';
import {
  BYLINE_LABELS,
  NOTICE_LABELS,
  WORD_FEATURE_NAMES,
  type WordLabeller,
} from '#src/core/segment/labels/label-words.js';
import type { ReaderModels } from '#src/core/segment/parts.js';
import type { TableModels } from '#src/core/tables/grid.js';
import { GUTTER_FEATURES } from '#src/core/tables/gutters.js';
import { LIFT_FEATURES } from '#src/core/tables/rows.js';
import { WRAPPING } from '#src/core/tables/wrapping.js';
import { fnv1aHash } from '#src/core/text/hash.js';
import type { Lessons } from './lessons.js';

/**
 * Each split chooses among a small share of the features, so that a labeller does not depend on one that a new layout
 * may lack.
 */
const LINE_TREES: Record<keyof ReaderModels['lines'], [TreeOptions, TreeOptions]> = {
  front: [
    { trees: 150, depth: 4, step: 0.2, penalty: 1, rowsPerTree: 6000, signalShare: 0.2 },
    { trees: 150, depth: 5, step: 0.08, penalty: 1, rowsPerTree: 6000, signalShare: 0.15 },
  ],
  text: [
    { trees: 45, depth: 4, step: 0.45, penalty: 2, rowsPerTree: 6000, signalShare: 0.3 },
    { trees: 55, depth: 5, step: 0.2, penalty: 2, rowsPerTree: 6000, signalShare: 0.2 },
  ],
  paragraphs: [
    { trees: 30, depth: 4, step: 0.5, penalty: 3, rowsPerTree: 4000, signalShare: 0.5 },
    { trees: 40, depth: 5, step: 0.2, penalty: 3, rowsPerTree: 4000, signalShare: 0.3 },
  ],
  entries: [
    { trees: 40, depth: 5, step: 0.3, penalty: 5, rowsPerTree: 4000, signalShare: 0.25 },
    { trees: 50, depth: 5, step: 0.15, penalty: 5, rowsPerTree: 4000, signalShare: 0.25 },
  ],
};
const WORD_LABELS = { byline: BYLINE_LABELS, notices: NOTICE_LABELS };
const WORD_PASSES = 6;
/** The documents of a group larger than this weigh less, since they mostly repeat the same layout. */
const FULL_WEIGHT_DOCUMENTS = 10;

/** Returns a function that gives the weight of a group's documents. */
export function createWeigher(documents: readonly { group: string }[]): (group: string) => number {
  const counts = new Map<string, number>();
  for (const { group } of documents) counts.set(group, (counts.get(group) ?? 0) + 1);
  return (group) => Math.min(1, Math.sqrt(FULL_WEIGHT_DOCUMENTS / (counts.get(group) ?? 1)));
}

/** Subsamples the larger groups, which has the same effect as weighting them and saves time. */
function subsample(lessons: readonly Lessons[]): Lessons[] {
  const groupWeight = createWeigher(lessons);
  const random = seededRandom(1);
  return lessons.filter(({ group }) => random() < groupWeight(group));
}

function assignHalf(group: string): number {
  return (fnv1aHash(group) >>> 4) % 2;
}

function fitLines(pass: keyof ReaderModels['lines'], lessons: readonly Lessons[]): SequenceLabeller {
  const isThinned = pass === 'text' || pass === 'paragraphs';
  const taught = isThinned ? subsample(lessons) : lessons;
  const groupWeight = isThinned ? () => 1 : createWeigher(lessons);
  const sequences = taught.flatMap(({ lines, group }) =>
    lines[pass].map((sequence) => ({ ...sequence, weight: groupWeight(group), half: assignHalf(group) })),
  );
  return fitSequenceLabeller(sequences, LINE_PASSES[pass], LINE_TREES[pass]);
}

function fitWords(part: keyof ReaderModels['words'], lessons: readonly Lessons[]): WordLabeller {
  const options = { features: 2 ** WORD_FEATURE_BITS, labels: WORD_LABELS[part].length, passes: WORD_PASSES };
  return {
    ...fitCrf(
      (part === 'notices' ? subsample(lessons) : lessons).flatMap(({ words }) => words[part]),
      options,
    ),
    features: WORD_FEATURE_NAMES,
  };
}

const TABLE_TREES: TreeOptions = { trees: 150, depth: 4, step: 0.15, penalty: 2, rowsPerTree: 4000, signalShare: 0.5 };
const WRAPPING_TREES: [TreeOptions, TreeOptions] = [
  { trees: 100, depth: 5, step: 0.2, penalty: 3, rowsPerTree: 5000, signalShare: 0.4 },
  { trees: 60, depth: 5, step: 0.12, penalty: 3, rowsPerTree: 5000, signalShare: 0.4 },
];

function fitTables(lessons: readonly Pick<Lessons, 'group' | 'tables'>[]): TableModels {
  const groupWeight = createWeigher(lessons);
  const fitTrees = (step: 'gutters' | 'lifts'): BoostedTrees =>
    fitBoostedTrees(
      lessons.flatMap(({ group, tables }) => tables[step].map((it) => ({ ...it, weight: groupWeight(group) }))),
      TABLE_TREES,
    );
  const sequences = lessons.flatMap(({ group, tables }) =>
    tables.wrapping.map((it) => ({ ...it, weight: groupWeight(group), half: assignHalf(group) })),
  );
  return {
    gutters: { ...fitTrees('gutters'), features: GUTTER_FEATURES.names },
    wrapping: fitSequenceLabeller(sequences, WRAPPING, WRAPPING_TREES),
    lifts: { ...fitTrees('lifts'), features: LIFT_FEATURES.names },
  };
}

export function fitLabellers(lessons: readonly Lessons[]): Omit<ReaderModels, 'choosers'> {
  return {
    lines: {
      front: fitLines('front', lessons),
      text: fitLines('text', lessons),
      paragraphs: fitLines('paragraphs', lessons),
      entries: fitLines('entries', lessons),
    },
    tables: fitTables(lessons),
    words: { byline: fitWords('byline', lessons), notices: fitWords('notices', lessons) },
  };
}
