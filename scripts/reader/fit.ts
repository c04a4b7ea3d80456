// Documents with gold to the labeller's two models.
import { fitSequenceLabeller, type TaughtSequence } from '#src/core/learn/learners/sequence-labeller.js';
import { FRONT_LABELS, frontSequence } from '#src/core/segment/labels/front-pass.js';
import { unlabelledText } from '#src/core/segment/labels/label-lines.js';
import type { Labels } from '#src/core/segment/labels/labels.js';
import { markAfterPaper, markBeforeTitle } from '#src/core/segment/labels/neighbours.js';
import { frontByRules } from '#src/core/segment/labels/rules/front.js';
import { TEXT_LABELS, textSequence } from '#src/core/segment/labels/text-pass.js';
import { createFlows, openingPageCount } from '#src/core/segment/layout/flow.js';
import type { Labellers, LearnedParts } from '#src/core/segment/parts.js';
import type { GoldDocument } from './gold.js';
import { frontNumbers, teachFront } from './teach-front.js';
import { teachText } from './teach-text.js';

export interface TaughtDocument {
  publisher: string;
  front: TaughtSequence;
  text: TaughtSequence;
}

/** The rules were developed on `pdfs`, so those papers overstate how far the rules can be trusted. */
const WEIGHTS: Record<string, number> = { pdfs: 0.7, articles: 1.5, wild: 2, typeset: 1 };
const TREES = {
  front: { trees: 120, depth: 5, step: 0.15, penalty: 2, rowsPerTree: 4000 },
  text: { trees: 70, depth: 5, step: 0.25, penalty: 3, rowsPerTree: 4000 },
};

/** Undefined where the gold's title is not in the opening. */
export function sequencesOf(
  { source, publisher, gold, layout }: GoldDocument,
  parts: LearnedParts,
): TaughtDocument | undefined {
  const weight = WEIGHTS[source];
  const flowTo = createFlows(layout, parts.isWord);
  const opening = flowTo(openingPageCount(layout));
  const byRules = frontByRules(opening, layout, parts);
  const taught = teachFront(byRules, gold);
  if (!taught) return undefined;
  const front = { ...frontSequence(byRules, opening, layout), allowed: [...taught.values()].map(frontNumbers), weight };

  const labels: Labels = new Map();
  for (const [line, [label, other]] of taught) {
    const likeliest = label ?? (other === 'abstract' ? other : undefined);
    if (likeliest) labels.set(line, likeliest);
  }
  markBeforeTitle(labels, opening);
  const flow = flowTo(layout.pageCount);
  markAfterPaper(labels, flow, layout);
  const text = unlabelledText(flow, labels, layout);
  return {
    publisher,
    front,
    text: { ...textSequence(text, flow, layout), allowed: teachText(text, flow, gold), weight },
  };
}

export function fitLabellers(documents: readonly TaughtDocument[]): Labellers {
  return {
    front: fitSequenceLabeller(
      documents.map(({ front }) => front),
      FRONT_LABELS.length,
      TREES.front,
    ),
    text: fitSequenceLabeller(
      documents.map(({ text }) => text),
      TEXT_LABELS.length,
      TREES.text,
    ),
  };
}
