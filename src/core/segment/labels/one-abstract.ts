// An abstract is one stretch that ends where the text begins. The trees judge each line alone, and do not know that.
import { type Block, isProse } from '../layout/blocks.js';
import type { Flow } from '../layout/flow.js';
import { commonest, sameSize } from '../layout/line.js';
import { splitNumber } from '../numbering.js';
import {
  ABSTRACT_LABEL,
  COPYRIGHT,
  EDITORIAL,
  FRONT_LABEL,
  isStandardHeading,
  KEYWORDS_LABEL,
  PART_LABEL,
} from '../wording.js';
import { type Labels, labelAll, type Passage, passagesOf } from './labels.js';
import { looksLikeHeading } from './rules/abstract.js';
import type { FrontByRules } from './rules/front.js';

/** The label of a part may differ from its text only in colour. */
const LAST_PART =
  /^(?:Interpretation|Conclusions?|CONCLUSIONS?|Funding|Trial registration|Clinical relevance|Level of evidence)[:.]? \p{Lu}/u;

/** `mayBePart` is true inside a structured abstract, whose parts have the names of sections. */
function opensSection(passage: Passage, mayBePart: boolean, flow: Flow): boolean {
  const { numbering, words } = splitNumber(passage.text);
  if (!looksLikeHeading(passage, flow) || ABSTRACT_LABEL.test(words)) return false;
  return numbering?.arabic?.[0] === 1 || numbering?.roman?.[0] === 1 || (!mayBePart && isStandardHeading(words));
}

function isOtherFrontMatter({ text }: Block): boolean {
  return [KEYWORDS_LABEL, FRONT_LABEL, EDITORIAL, COPYRIGHT].some((pattern) => pattern.test(text.slice(0, 200)));
}

function isSetAlike(a: Block, b: Block): boolean {
  return a.font === b.font && sameSize(a.size, b.size) && Math.abs(a.left - b.left) < b.size;
}

/** Takes the label from the lines that cannot be in the abstract, and gives it to paragraphs that were missed. */
export function settleAbstract(labels: Labels, byRules: FrontByRules, flow: Flow): void {
  const passages = passagesOf(byRules.blocks, labels);
  const isRuled = ({ lines }: Block): boolean => byRules.labels.get(lines[0]) === 'abstract';
  const isLabel = ({ text }: Block): boolean => ABSTRACT_LABEL.test(text);
  const hasRuledLabel = passages.some((passage) => isRuled(passage) && isLabel(passage));
  const claimed = passages.filter((passage) => passage.label === 'abstract' || (hasRuledLabel && isRuled(passage)));
  const model = commonest(
    claimed,
    (passage) => passage,
    ({ text }) => text.length,
  );
  if (!model) return;
  const { body } = flow;
  const hasOwnType = !sameSize(model.size, body.size) || model.font !== body.font;
  const isLikeText = !hasOwnType && Math.abs(model.right - model.left - body.measure) < 0.08 * body.measure;
  const isStructured = claimed.filter(({ text }) => PART_LABEL.test(text)).length >= 3;
  const isLabelled = isStructured || claimed.some(isLabel);
  /** The rules follow a labelled abstract to the heading or the keywords that end it. One that is set apart ends where its type does. */
  const isMissed = (passage: Passage, above: Passage | undefined): boolean => {
    if (labels.has(passage.lines[0]) || isOtherFrontMatter(passage)) return false;
    if (isLabelled && isRuled(passage)) return isSetAlike(passage, model) || PART_LABEL.test(passage.text);
    const followsAbstract =
      above !== undefined && labels.get(above.lines[0]) === 'abstract' && passage.spaceAbove < 2.5;
    return (
      (hasOwnType || LAST_PART.test(passage.text)) &&
      followsAbstract &&
      isSetAlike(passage, model) &&
      isProse(passage, 8)
    );
  };
  // Paragraphs that are set like the text are the text, unless a label or what follows them shows otherwise.
  let isOpen = !isLikeText || isLabelled || claimed.some(isRuled);
  for (let at = passages.indexOf(claimed[0]); at < passages.length; at++) {
    const passage = passages[at];
    const mayBePart =
      passage === claimed[0] || (isStructured && passage.label === 'abstract' && passage !== claimed.at(-1));
    if (isLabel(passage)) isOpen = true;
    else if (passage.size > 0.9 * model.size && opensSection(passage, mayBePart, flow) && !isRuled(passage))
      isOpen = false;
    const isSmallPrint = passage.size < 0.82 * model.size && !PART_LABEL.test(passage.text) && !isLabel(passage);
    if (passage.label === 'abstract' && (!isOpen || isSmallPrint))
      for (const line of passage.lines) labels.delete(line);
    else if (isOpen && isMissed(passage, passages[at - 1])) labelAll(labels, passage.lines, 'abstract');
  }
}
