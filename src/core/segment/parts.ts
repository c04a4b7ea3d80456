import type { SequenceLabeller } from '../learn/learners/sequence-labeller.js';
import type { TitleCheck } from './labels/rules/title.js';
import type { ReferenceParts } from './references/parse.js';

/** The models of the labeller's two passes. */
export interface Labellers {
  front: SequenceLabeller;
  text: SequenceLabeller;
}

/** What the segmenter has learned. With no labellers, the rules label every line. */
export interface LearnedParts extends TitleCheck, ReferenceParts {
  labellers: Labellers | null;
}
