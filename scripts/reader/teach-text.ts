// Derives the training labels of the lines after the front matter from a document's gold. Where the gold says nothing,
// labels are narrowed only as far as a line's appearance makes certain.
import {
  findContentsPages,
  TYPEWRITER_FONT,
  type UnlabelledText,
} from '#src/core/segment/labels/features/text-features.js';
import { LINE_PASSES } from '#src/core/segment/labels/label-lines.js';
import { isProse, type LineBlock, type RunningTextStyle } from '#src/core/segment/layout/blocks.js';
import { type Line, sameSize } from '#src/core/segment/layout/line.js';
import { splitNumber } from '#src/core/segment/numbering.js';
import {
  AFFILIATION,
  COPYRIGHT,
  captionLabel,
  comparisonKey,
  EDITORIAL,
  FRONT_LABEL,
  headingRole,
  isBackMatter,
  isCaption,
  isReferencesHeading,
  NOTE_HEADING,
} from '#src/core/segment/wording.js';
import type { FoundEntry } from './align-references.js';
import { lettersOnly } from './alignment.js';
import type { Gold, GoldPart } from './gold.js';

type TextLabel = (typeof LINE_PASSES.text.labels)[number];
export type Allowed = readonly TextLabel[];

const ANY: Allowed = LINE_PASSES.text.labels;

function without(allowed: Allowed, ...labels: TextLabel[]): Allowed {
  const rest = allowed.filter((label) => !labels.includes(label));
  return rest.length > 0 ? rest : without(ANY, ...labels);
}

/** The lines of the gold's top-level headings. Each heading is matched once, where it is most prominent. */
function headingLines({ blocks, candidates, headings }: UnlabelledText, wanted: readonly string[]): Set<Line> {
  const prominence = new Map(
    candidates.map(({ block, prominence, leadsText }) => [block, 1 + prominence + Number(leadsText)]),
  );
  for (const { block, level } of headings) prominence.set(block, level === 1 ? 100 : 50);
  const openings = blocks.flatMap((block) =>
    [1, 2, 3, 4, 5].slice(0, block.lines.length).map((count) => {
      const lines = block.lines.slice(0, count);
      const text = lines.map((line) => line.text.slice(0, 200)).join(' ');
      return { lines, keys: [text, splitNumber(text).words].map(lettersOnly), score: prominence.get(block) ?? 0 };
    }),
  );
  const found = new Set<Line>();
  for (const key of wanted.map((heading) =>
    lettersOnly(splitNumber(heading).numbering?.label === 'A' ? heading : splitNumber(heading).words),
  )) {
    const [best] = openings
      .filter(({ keys, lines }) => keys.includes(key) && !found.has(lines[0]))
      .sort((a, b) => b.score - a.score);
    for (const line of best?.lines ?? []) found.add(line);
  }
  return found;
}

function isFormula({ text, runs }: Line): boolean {
  return (
    /[=≤≥∑∫]/.test(text) &&
    (lettersOnly(text).length < 0.5 * text.length || runs.some(({ font }) => /CM(?:MI|EX)|math|txmi/i.test(font)))
  );
}

function isCode({ lines, text }: LineBlock, body: RunningTextStyle): boolean {
  const isTyped = ({ runs }: Line): boolean => runs.every(({ font }) => TYPEWRITER_FONT.test(font));
  return !TYPEWRITER_FONT.test(body.font) && lines.every(isTyped) && /[(=;<{]/.test(text) && !/@|https?:/.test(text);
}

/** Where a block stands: in the front matter, in the text, or under the heading of a reference list. */
type Zone = 'front' | 'text' | 'list';

/** The labels that a block may have, judging only by its appearance. */
function labelsByAppearance(block: LineBlock, zone: Zone, body: RunningTextStyle): Allowed {
  const { text, lines, size, font } = block;
  const isSmall = size < 0.95 * body.size;
  if (isCaption(text))
    return lines.some((line) => line.text.includes('\t')) || !body.typeset ? ['caption', 'table', 'body'] : ['caption'];
  if (isCode(block, body)) return ['code'];
  if (
    text.length < 300 &&
    (EDITORIAL.test(text) || COPYRIGHT.test(text.slice(0, 20))) &&
    !isBackMatter(text.slice(0, 12))
  )
    return ['note'];
  if (zone === 'list')
    return /\b(?:19|20)\d\d\b/.test(text) &&
      /^\W*\d*\W*\p{Lu}\S* ?\p{Lu}/u.test(text) &&
      !text.includes('\t') &&
      !/ (?:is|received) /.test(text)
      ? ['reference']
      : ANY;
  if (zone === 'front') return isProse(block, 25) ? ANY : ['note', 'affiliation', 'footnote'];
  if (isSmall && lines[0].runs[0].raised && isProse(block, 6) && (block.page > 1 || !AFFILIATION.test(text)))
    return ['footnote', ...(lines.length < 3 ? ['tableNote' as const] : [])];
  if (
    sameSize(size, body.size) &&
    font === body.font &&
    lines.length > 2 &&
    isProse(block, 25) &&
    !/\b(?:19|20)\d\d\b.*\d[–-]\d/.test(text)
  )
    return body.typeset ? ['body'] : ['body', 'footnote'];
  if (lines.length > 2 && lines.every((line) => /\t.*\t/.test(line.text))) return ['table', 'figure', 'formula'];
  if (lines.every(isFormula)) return ['formula', 'table', 'figure'];
  return lines.length > 4 ? without(ANY, 'heading', 'subheading') : ANY;
}

/** If a smaller share of the PDF's text is aligned, the gold's text is not the same as the PDF's. */
const LEAST_ALIGNED = 0.45;

/** Where the gold's parts are among a document's lines. */
export interface Alignment {
  aligned: ReadonlyMap<Line, GoldPart>;
  entries: readonly FoundEntry[];
  /** The lines that are in tables. Undefined if the gold does not have all of the tables. */
  inTables: ReadonlySet<Line> | undefined;
  /** The lines that name the authors, if the front matter names none. */
  authors: ReadonlySet<Line>;
}

/** For each line of the blocks, the labels that it may have. */
export function teachText(
  text: UnlabelledText,
  body: RunningTextStyle,
  gold: Gold,
  { aligned, entries, inTables, authors }: Alignment,
): Allowed[] {
  const { blocks, start, title, candidates } = text;
  const lines = blocks.flatMap((block) => block.lines);
  const listed = new Set(entries.flatMap(({ first, last }) => lines.slice(first, last + 1)));
  const totalLength = (counted: readonly Line[]): number => counted.reduce((sum, line) => sum + line.text.length, 0);
  const isComplete =
    gold.parts !== undefined &&
    totalLength(lines.filter((line) => aligned.has(line) || listed.has(line))) > LEAST_ALIGNED * totalLength(lines);
  const wanted = isComplete
    ? gold.parts?.flatMap((part) => (part.label === 'heading' ? part.text : []))
    : gold.headings;
  const headings = headingLines(text, wanted ?? []);
  const prominences = new Map(candidates.map(({ block, prominence }) => [block, prominence]));
  const topProminence = Math.min(
    ...blocks.flatMap((block) => (headings.has(block.lines[0]) ? (prominences.get(block) ?? []) : [])),
  );
  const lastOfText = lines.findLastIndex((line) => ['body', 'subheading'].includes(aligned.get(line)?.label ?? ''));
  const [listStart, listEnd] = [entries[0]?.first ?? -1, entries.at(-1)?.last ?? -1];
  const hasWholeList = entries.length > 0 && entries.length > 0.8 * (entries[entries.length - 1].number + 1);
  let zone: Zone = 'front';
  let at = -1;

  const pagesWithTables = new Set([...(inTables ?? [])].map(({ page }) => page));
  for (const { text: words, page } of blocks) if (captionLabel(words)?.kind === 'table') pagesWithTables.add(page);
  const isNearTable = ({ page }: Line): boolean => pagesWithTables.has(page);
  const contents = findContentsPages(blocks);
  const labelsForHeading = (block: LineBlock, words: string): Allowed | undefined => {
    if (prominences.has(block) && NOTE_HEADING.test(comparisonKey(words))) return ['note'];
    if (!prominences.has(block) || !/^\p{Lu}/u.test(words) || words.length > 60 || !isBackMatter(words))
      return undefined;
    if (isReferencesHeading(words) && !/^(?:reference|literature)$/i.test(words))
      return at > lines.length / 4 ? ['heading'] : ANY;
    if (
      (prominences.get(block) ?? 0) < topProminence - 0.2 &&
      Number.isFinite(topProminence) &&
      headingRole(words) === 'other'
    )
      return ['subheading'];
    return at > lines.length / 3 && headingRole(words) !== 'other' ? ['heading'] : ['heading', 'subheading', 'note'];
  };
  const labelsForLine = (line: Line, block: LineBlock, byAppearance: Allowed): Allowed => {
    const label = aligned.get(line)?.label;
    if (contents.has(line.page) && /(?:\t|\. ?)(?:\d{1,4}|[ivx]{1,5})$/.test(line.text) && !inTables?.has(line))
      return ['note'];
    if (headings.has(line) && !inTables?.has(line)) return ['heading'];
    if (listed.has(line)) return ['reference'];
    if (inTables?.has(line) && label !== 'caption' && label !== 'tableNote') return ['table'];
    if (byAppearance[0] === 'code' && label !== 'table') return byAppearance;
    const heading = labelsForHeading(block, splitNumber(block.text).words.replace(/[.:]$/, ''));
    if (heading) return heading;
    if (at > listEnd && listEnd > 0 && (EDITORIAL.test(line.text) || FRONT_LABEL.test(line.text)) && !label)
      return ['note'];
    const isInList = at > listStart && at <= listEnd + 2;
    if (isInList && block.lines.some((other) => listed.has(other)))
      return at <= listEnd ? ['reference'] : ['reference', 'note'];
    if (!isComplete) {
      if (label === 'caption' && !sameSize(block.size, body.size)) return [label];
      return wanted && zone === 'text' && !/^[A-H]\b|^appendix/i.test(block.text)
        ? without(byAppearance, 'heading')
        : byAppearance;
    }
    const mayBeOutside = at > lastOfText && prominences.has(block);
    if (byAppearance[0] === 'caption' && !sameSize(block.size, body.size) && !line.text.includes('\t'))
      return ['caption'];
    if (label === 'body' && block.size < 0.75 * body.size && at < lastOfText)
      return without(ANY, 'heading', 'subheading');
    if (label === 'footnote' && gold.people === undefined) return [label];
    if (label === 'footnote')
      return line.page <= (title[0]?.page ?? 1) || at > lastOfText ? ['footnote', 'note', 'body'] : [label];
    if (label === 'note' && byAppearance[0] === 'footnote') return ['note', 'footnote'];
    if (label === 'body' && zone === 'front' && block.size < 0.95 * body.size) return ['note'];
    if (label === 'body' && line.page === title[0]?.page && block.size < 0.9 * body.size)
      return ['note', 'footnote', 'body'];
    if (label === 'heading' || label === 'abstract') return without(ANY, 'heading');
    if (label === 'subheading' && isProse(block, 30) && line.text.length > 1.3 * (aligned.get(line)?.text.length ?? 0))
      return ['body'];
    if (label) return ANY.includes(label as 'body') ? [label as 'body'] : ['note'];
    if (isInList) return without(ANY, 'heading', 'subheading');
    const inBlock = new Set(block.lines.flatMap((other) => aligned.get(other)?.label ?? []));
    if (isCaption(line.text) && !inBlock.has('body')) return ['caption'];
    if (inBlock.size > 0)
      return inBlock.size === 1 && (inBlock.has('table') || inBlock.has('tableNote'))
        ? ([...inBlock] as Allowed)
        : without(ANY, 'heading', 'reference');
    if (isFormula(line))
      return block.size < 0.85 * body.size || block.lines.some(({ text: other }) => /\t.*\t/.test(other))
        ? ['formula', 'table', 'figure']
        : ['formula'];
    if (byAppearance.length === 1 && byAppearance[0] === 'note') return byAppearance;
    if (byAppearance[0] === 'footnote') return [...byAppearance, 'note'];
    if (mayBeOutside) return without(ANY, 'reference', 'caption');
    if (byAppearance[0] === 'reference' && !hasWholeList) return byAppearance;
    if (byAppearance.length === 1 && byAppearance[0] === 'body')
      return at > lastOfText ? ['body', 'note', 'neighbour'] : without(ANY, 'heading', 'subheading');
    if (
      line.page <= (title[0]?.page ?? 0) &&
      lettersOnly(line.text).length > 5 &&
      (zone === 'front' || block.size < 0.95 * body.size)
    )
      return ['note'];
    if (hasWholeList && at > listEnd + 6 && at > lastOfText)
      return isProse(block, 8) ? ['note'] : ['note', 'table', 'figure', 'neighbour'];
    if (
      /\d\t|\t\d/.test(line.text) ||
      (block.font !== body.font && block.size < 0.9 * body.size && !isProse(block, 6) && at < lastOfText)
    )
      return inTables && !isNearTable(line) ? ['figure'] : ['table', 'figure'];
    return lettersOnly(line.text).length > 3
      ? without(
          ANY,
          'heading',
          ...(isCaption(block.text) ? [] : ['caption' as const]),
          ...(hasWholeList ? ['reference' as const] : []),
        )
      : ['table', 'figure', 'formula', 'note'];
  };
  return blocks.flatMap((block, blockAt) => {
    const { words } = splitNumber(block.text);
    if (zone === 'front' && blockAt >= start) zone = 'text';
    if (zone === 'list' && (/^appendi/i.test(words) || isCaption(block.text) || (prominences.get(block) ?? 0) >= 2))
      zone = 'text';
    const byAppearance = labelsByAppearance(block, zone, body);
    if (
      block.text.length < 40 &&
      isReferencesHeading(words) &&
      at > lines.length / 3 &&
      !/^(?:reference|literature)$/i.test(words)
    )
      zone = 'list';
    return block.lines.map((line) => {
      at++;
      const allowed = labelsForLine(line, block, byAppearance);
      if (authors.has(line)) return ['author'];
      return allowed === ANY && authors.size === 0 ? allowed : without(allowed, 'author');
    });
  });
}
