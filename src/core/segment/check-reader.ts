import { checkFeatures } from '../learn/learners/feature-table.js';
import { labellerFeatures } from '../learn/learners/sequence-labeller.js';
import { checkTableModels } from '../tables/grid.js';
import { LINE_PASSES } from './labels/label-lines.js';
import { WORD_FEATURE_NAMES } from './labels/label-words.js';
import type { ReaderModels } from './parts.js';
import { CHOSEN_FIELDS } from './record/fields.js';
import { chooserFeatures } from './record/record.js';

/** Throws unless each of a reader's models was trained on the same features that the code computes. */
export function checkReader(reader: ReaderModels): ReaderModels {
  const { lines, words, choosers } = reader;
  for (const [pass, scheme] of Object.entries(LINE_PASSES))
    checkFeatures(`${pass} lines`, lines[pass as keyof typeof LINE_PASSES].features, labellerFeatures(scheme));
  for (const [part, { features }] of Object.entries(words))
    checkFeatures(`${part} words`, features, WORD_FEATURE_NAMES);
  for (const field of CHOSEN_FIELDS) checkFeatures(field, choosers[field].features, chooserFeatures(field));
  checkTableModels(reader.tables);
  return reader;
}
