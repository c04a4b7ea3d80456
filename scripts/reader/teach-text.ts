// The labels that a document's gold gives the lines after its front matter. Where the gold is silent, the rules teach
// what they are sure of.
import type { LineLabel } from '#src/core/segment/labels/labels.js';
import { labelsByRules, type Text } from '#src/core/segment/labels/rules/text.js';
import { TEXT_LABELS } from '#src/core/segment/labels/text-pass.js';
import { type Block, isProse } from '#src/core/segment/layout/blocks.js';
import type { Flow } from '#src/core/segment/layout/flow.js';
import { type Line, sameSize } from '#src/core/segment/layout/line.js';
import { splitNumber } from '#src/core/segment/numbering.js';
import { isBackMatter, isCaption, isReferencesHeading } from '#src/core/segment/wording.js';
import { alignParts, lettersOf } from './alignment.js';
import type { Gold, Part } from './gold.js';

type Allowed = readonly LineLabel[];

const NO_HEADING: Allowed = TEXT_LABELS.filter((label) => label !== 'heading' && label !== 'subheading');
const NO_TEXT: Allowed = ['table', 'formula', 'note'];

function ofTypeset({ blocks }: Text, parts: readonly Part[]): Allowed[] {
  const aligned = alignParts(blocks, parts);
  return blocks.flatMap((block) =>
    block.lines.map((line): Allowed => {
      const label = aligned.get(line)?.label;
      if (label)
        return (TEXT_LABELS as Allowed).includes(label)
          ? [label]
          : label === 'neighbour' || label === 'abstract'
            ? TEXT_LABELS
            : ['note'];
      // What is left was printed by the class, or has no letters.
      if (isReferencesHeading(splitNumber(line.text).words)) return ['heading'];
      if (isCaption(line.text)) return ['caption'];
      if (/[=≤∑∫]/.test(line.text) || line.runs.some(({ font }) => /CM(?:MI|EX)|math|txmi/i.test(font)))
        return ['formula'];
      if (/^[\d.\t ]+$/.test(line.text) && line.text.includes('\t')) return ['table'];
      return block.lines.some((other) => aligned.has(other)) || lettersOf(line.text).length > 3 ? TEXT_LABELS : NO_TEXT;
    }),
  );
}

/** The labels that a block may have, given the rules' label. */
function trusted(block: Block, label: LineLabel, { body }: Flow, isInText: boolean): Allowed {
  const isTextSize = sameSize(block.size, body.size);
  if (label === 'body') {
    if (isTextSize && isInText && (block.lines.length > 2 || (block.font === body.font && isProse(block, 6))))
      return ['body'];
    return block.lines.length > 3 ? NO_HEADING : TEXT_LABELS.filter((other) => other !== 'heading');
  }
  if (label === 'table')
    return isProse(block, 4) || (block.lines.length < 2 && block.text.length > 12 && !block.text.includes('\t'))
      ? TEXT_LABELS.filter((other) => other !== 'heading')
      : isTextSize
        ? NO_TEXT
        : ['table', 'formula'];
  if (label === 'formula') return /[=≤≥∑∫]/.test(block.text) ? ['formula'] : [...NO_TEXT, 'body', 'subheading'];
  if (label === 'note') return isProse(block, 20) && block.size > 0.95 * body.size ? ['note', 'body'] : ['note'];
  return label === 'footnote' ? ['footnote', 'table', 'note'] : [label];
}

/** The lines of the gold's top-level headings, each found once, in the most prominent place. */
function headingLines({ blocks, candidates, headings }: Text, wanted: readonly string[]): Set<Line> {
  const prominence = new Map(
    candidates.map(({ block, prominence, leadsText }) => [block, 1 + prominence + Number(leadsText)]),
  );
  for (const { block, level } of headings) prominence.set(block, level === 1 ? 100 : 50);
  const openings = blocks.flatMap((block) =>
    [1, 2, 3].slice(0, block.lines.length).map((count) => {
      const lines = block.lines.slice(0, count);
      const text = lines.map((line) => line.text).join(' ');
      return { lines, keys: [text, splitNumber(text).words].map(lettersOf), score: prominence.get(block) ?? 0 };
    }),
  );
  const found = new Set<Line>();
  for (const key of wanted.map(lettersOf)) {
    const [best] = openings
      .filter(({ keys, lines }) => keys.includes(key) && !found.has(lines[0]))
      .sort((a, b) => b.score - a.score);
    for (const line of best?.lines ?? []) found.add(line);
  }
  return found;
}

function ofPublished(text: Text, flow: Flow, gold: Gold): Allowed[] {
  const { blocks, start } = text;
  const byRules = labelsByRules(blocks, start, text, flow);
  const aligned = alignParts(
    blocks,
    (gold.captions ?? []).map((caption) => ({ label: 'caption', text: caption })),
  );
  const headings = headingLines(text, gold.headings ?? []);
  const cited = (gold.references ?? []).flatMap(({ title = '' }) => (title.length > 25 ? lettersOf(title) : []));
  const phrases = (gold.bodyPhrases ?? []).map(lettersOf);
  const listStart = text.lists[0]?.[0] ?? blocks.length;
  return blocks.flatMap((block, at) => {
    const letters = lettersOf(block.text);
    const label = byRules[at];
    const isHeading = label === 'heading' || label === 'subheading';
    let allowed = trusted(block, label, flow, at < listStart);
    if (phrases.some((phrase) => letters.includes(phrase))) allowed = ['body'];
    else if (at > blocks.length / 2 && cited.some((title) => letters.includes(title)) && block.size <= flow.body.size)
      allowed = ['reference'];
    else if (label === 'reference' && !/\d/.test(block.text)) allowed = TEXT_LABELS;
    else if (isHeading && gold.headings && !isBackMatter(splitNumber(block.text).words) && at < listStart)
      allowed = label === 'heading' ? TEXT_LABELS.filter((other) => other !== 'heading') : allowed;
    return block.lines.map((line): Allowed => {
      if (headings.has(line)) return ['heading'];
      return aligned.has(line) && (label === 'caption' || !sameSize(block.size, flow.body.size))
        ? ['caption']
        : allowed;
    });
  });
}

/** For each line of the blocks, the numbers of the labels that it may have. */
export function teachText(text: Text, flow: Flow, gold: Gold): number[][] {
  const allowed = gold.parts ? ofTypeset(text, gold.parts) : ofPublished(text, flow, gold);
  return allowed.map((labels) => labels.map((label) => TEXT_LABELS.indexOf(label as 'body')));
}
