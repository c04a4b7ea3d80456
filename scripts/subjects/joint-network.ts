// A network that learns three kinds of label at once: computer science or not, fields, and arXiv's categories. A model
// keeps one kind. The others shape the hidden layer, so that every paper teaches something, whichever labels it has.
import type { Vocabulary } from '#src/core/features/vocabulary.js';
import { type Layers, type Schedule, type Shape, trainLayers } from '#src/core/learn/learners/network-training.js';
import { seededRandom } from '#src/core/metrics/random.js';
import type { ByCollection, SubjectCorpus } from './corpus.js';
import type { SubjectPaper } from './papers.js';

/** One kind of label. */
export interface Head {
  labels: readonly string[];
  labelsOf(paper: SubjectPaper): readonly string[];
  /** How much an error on the paper counts. Zero where its labels of this kind are not known. */
  weightOf(paper: SubjectPaper): number;
}

export interface JointOptions extends Shape, Partial<Schedule> {
  /** The first is the model's own. */
  heads: readonly Head[];
  repeats: ByCollection;
}

export function trainJointNetwork(
  corpus: SubjectCorpus,
  papers: readonly number[],
  vocabulary: Vocabulary,
  { heads, repeats, ...shape }: JointOptions,
): Layers {
  const starts = heads.map((_, i) => heads.slice(0, i).reduce((sum, { labels }) => sum + labels.length, 0));
  const described = papers.map((index) => {
    const paper = corpus.papers[index];
    return {
      weights: heads.map(({ weightOf }) => weightOf(paper)),
      outputs: heads.flatMap(({ labels, labelsOf }, i) => labelsOf(paper).map((it) => starts[i] + labels.indexOf(it))),
    };
  });
  const rowOfPaper = new Map(papers.map((paper, row) => [paper, row]));
  const data = {
    vectors: corpus.matrix(papers, vocabulary),
    outputs: heads.reduce((sum, { labels }) => sum + labels.length, 0),
    rows: corpus.repeated(papers, repeats).map((paper) => rowOfPaper.get(paper) as number),
    describe(row: number, targets: Float32Array, weights: Float32Array): void {
      targets.fill(0);
      for (const output of described[row].outputs) targets[output] = 1;
      for (let i = 0; i < starts.length; i++) weights.fill(described[row].weights[i], starts[i], starts[i + 1]);
    },
  };
  return trainLayers(data, shape, seededRandom(1), () => {});
}
