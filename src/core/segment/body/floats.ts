// Tables and figures: which lines and drawings of a page are each one's, and which caption.
import { groupedBy } from '../../metrics/sums.js';
import { type Area, areaAround, levelRules, liesIn, overlapAcross, overlapDown } from '../../tables/area.js';
import type { LineLabel, Passage } from '../labels/labels.js';
import { frameOf, type Layout, type Line, type Page } from '../layout/line.js';
import { areaOfLine } from './boxes.js';
import { captionLines, type PrintedCaption, printedCaptions } from './captions.js';

/** A table or a figure, or the part of one that is on a page. */
export interface Float {
  kind: 'table' | 'figure' | 'text';
  frame: Page;
  caption: PrintedCaption | undefined;
  /** A table's cells, or the words in a figure. */
  lines: Line[];
  notes: Line[];
  /** Without the caption and the notes. Undefined where only the caption was found. */
  area: Area | undefined;
}

interface Placed extends Area {
  label: LineLabel;
  lines: readonly Line[];
}

/** Some lines that lie together. `reach` is their area, widened to the rules that run through it. */
interface Cluster {
  lines: Line[];
  area: Area;
  reach: Area;
}

// Distances are in ems.
const WIDEST_ROW_GAP = 7;
const FURTHEST_CAPTION = 8;
const FURTHEST_RULE = 2.5;
const FURTHEST_NOTE = 4;
/** A page of scattered words has too many clusters to compare each with every other. Later lines join the last. */
const MOST_CLUSTERS = 30;
const MOST_COMPARED = 200;

function areaOfLines(lines: readonly Line[]): Area {
  return areaAround(lines.map(areaOfLine));
}

function isParted(upper: Area, lower: Area, barriers: readonly Area[]): boolean {
  return barriers.some(
    (it) =>
      it.top > upper.bottom - 2 &&
      it.bottom < lower.top + 2 &&
      overlapAcross(it, lower) > 0 &&
      overlapAcross(it, upper) > 0,
  );
}

function merge(cluster: Cluster, other: Cluster): void {
  for (const line of other.lines) cluster.lines.push(line);
  cluster.area = areaAround([cluster.area, other.area]);
  cluster.reach = areaAround([cluster.reach, other.reach]);
}

/** The cells of a page's tables, from the top down. Running text, a caption or a note between two lines parts them. */
function clustersOf(lines: readonly Line[], rules: readonly Area[], barriers: readonly Area[]): Cluster[] {
  let clusters: Cluster[] = [];
  for (const line of lines.toSorted((a, b) => a.baseline - b.baseline)) {
    const area = areaOfLine(line);
    const near = rules.filter(
      (rule) =>
        overlapAcross(rule, area) > 0.5 * (area.right - area.left) &&
        overlapDown(rule, area) > -FURTHEST_RULE * line.size,
    );
    const { left, right } = areaAround([area, ...near]);
    const own = { lines: [line], area, reach: { ...area, left, right } };
    const [first, ...others] = clusters.filter(
      ({ reach }) =>
        overlapAcross(reach, own.reach) > 0 &&
        area.top - reach.bottom < WIDEST_ROW_GAP * line.size &&
        !isParted(reach, own.reach, barriers),
    );
    const joined = first ?? clusters[MOST_CLUSTERS - 1];
    if (!joined) clusters.push(own);
    else for (const other of [...others, own]) merge(joined, other);
    clusters = clusters.filter((cluster) => !others.includes(cluster));
  }
  return clusters;
}

/** How far a caption is from a table. Most stand above theirs, and some in the margin beside it. */
function captionDistance(caption: Area, { reach }: Cluster, barriers: readonly Area[], em: number): number {
  const [across, down] = [overlapAcross(caption, reach) / em, overlapDown(caption, reach) / em];
  if (down > 0) return across > 0 ? 0 : 3 + Math.abs(caption.top - reach.top) / em - across / 8;
  const isAbove = caption.top < reach.top;
  if (isAbove ? isParted(caption, reach, barriers) : isParted(reach, caption, barriers))
    return Number.POSITIVE_INFINITY;
  return -down + (isAbove ? 0 : 1.5) + Math.max(0, -across) / 3;
}

function tablesOf(frame: Page, placed: readonly Placed[], captions: readonly PrintedCaption[]): Float[] {
  const captionAreas = captions.map(({ lines }) => areaOfLines(lines));
  const isBarrier = ({ label, lines }: Placed): boolean =>
    label === 'heading' || (['body', 'reference', 'tableNote'].includes(label) && lines.length > 1);
  const barriers = [...captionAreas, ...placed.filter(isBarrier)].slice(0, MOST_COMPARED);
  const rules = levelRules(frame.drawings ?? [])
    .filter(({ left, right }) => right - left > 40)
    .slice(0, MOST_COMPARED);
  const clusters = clustersOf(
    placed.flatMap(({ label, lines }) => (label === 'table' ? lines : [])),
    rules,
    barriers,
  );
  const pairs = captions
    .flatMap((caption, at) =>
      caption.label.kind === 'table'
        ? clusters.map((cluster) => ({
            caption,
            cluster,
            distance:
              captionDistance(captionAreas[at], cluster, barriers, caption.lines[0].size) + 3 / cluster.lines.length,
          }))
        : [],
    )
    .filter(({ distance }) => distance < FURTHEST_CAPTION)
    .sort((a, b) => a.distance - b.distance);
  const [captionOf, taken] = [new Map<Cluster, PrintedCaption>(), new Set<PrintedCaption>()];
  for (const { caption, cluster } of pairs) {
    if (captionOf.has(cluster) || taken.has(caption)) continue;
    captionOf.set(cluster, caption);
    taken.add(caption);
  }
  // The reading order may have cut a wide table at a gutter of the page, and only one side has the caption.
  const whole: Cluster[] = clusters.filter((cluster) => captionOf.has(cluster));
  for (const cluster of clusters.filter((it) => !captionOf.has(it))) {
    const beside = whole.find(
      ({ area }) => overlapDown(area, cluster.area) > 0.6 * (cluster.area.bottom - cluster.area.top),
    );
    if (beside) merge(beside, cluster);
    else whole.push(cluster);
  }
  return whole.map((cluster) => ({
    kind: 'table',
    frame,
    caption: captionOf.get(cluster),
    lines: cluster.lines,
    notes: [],
    area: cluster.area,
  }));
}

/** What is drawn or written between a caption and the nearest text on one side of it. */
function figureBeside(
  caption: Area,
  direction: 1 | -1,
  parts: readonly Area[],
  barriers: readonly Area[],
  frame: Page,
): Area | undefined {
  const distanceOf = (area: Area): number => (direction > 0 ? area.top - caption.bottom : caption.top - area.bottom);
  const limit = Math.min(
    frame.height,
    ...barriers.filter((it) => overlapAcross(it, caption) > 0 && distanceOf(it) > -2).map(distanceOf),
  );
  const clear = parts.filter(
    (it) => distanceOf(it) > -0.5 * (it.bottom - it.top) && distanceOf(it) + 0.7 * (it.bottom - it.top) < limit,
  );
  const over = clear.filter((it) => overlapAcross(it, caption) > 0);
  if (over.length === 0) return undefined;
  const core = areaAround(over);
  // A figure may be wider than its caption.
  const beside = clear.filter(
    (it) =>
      overlapDown(it, core) > 0 &&
      !barriers.some(
        (other) =>
          overlapAcross(other, it) > 0 &&
          overlapAcross(other, caption) < 0 &&
          overlapDown(other, {
            ...core,
            top: Math.min(core.top, caption.top),
            bottom: Math.max(core.bottom, caption.bottom),
          }) > 0,
      ),
  );
  return areaAround([core, ...beside]);
}

const SMALLEST_FIGURE = 25;

function figuresOf(
  frame: Page,
  placed: readonly Placed[],
  captions: readonly PrintedCaption[],
  tables: readonly Float[],
): Float[] {
  const texts = placed.filter(
    ({ label, lines }) => label === 'heading' || (['body', 'reference'].includes(label) && lines.length > 1),
  );
  const barriers = [
    ...captions.map(({ lines }) => areaOfLines(lines)),
    ...tables.flatMap(({ area }) => area ?? []),
    ...texts,
  ].slice(0, MOST_COMPARED);
  // A picture that has running text on it is the page's background, and a long rule by itself is no part of a figure.
  const drawn = (frame.drawings ?? []).filter((it) => it.kind !== 'rule' || it.right - it.left < 0.4 * frame.width);
  const parts = [
    ...drawn.filter((it) => !barriers.some((other) => liesIn(other, it))),
    ...placed.filter(({ label }) => label === 'figure'),
  ];
  const isLarge = (area: Area | undefined): area is Area =>
    area !== undefined && Math.min(area.right - area.left, area.bottom - area.top) > SMALLEST_FIGURE;
  return captions
    .filter((caption) => !tables.some((table) => table.caption === caption))
    .slice(0, MOST_CLUSTERS)
    .map((caption): Float => {
      const { kind } = caption.label;
      const own = areaOfLines(caption.lines);
      const level = parts.filter((it) => overlapDown(it, own) > 0 && overlapAcross(it, own) < 0 && isLarge(it));
      const sides =
        kind === 'text'
          ? []
          : ([-1, 1] as const).map((direction) => figureBeside(own, direction, parts, barriers, frame));
      const area = [
        ...(kind === 'table' ? sides.reverse() : sides),
        ...(kind === 'figure' && level.length > 0 ? [areaAround(level)] : []),
      ].find(isLarge);
      return { kind, frame, caption, lines: [], notes: [], area };
    });
}

/** Whether a passage is a table's note: it is under the table or its last note, or under its caption where that is below it. */
function isNoteOf(note: Placed, { kind, area, notes, caption }: Float): boolean {
  if (kind !== 'table' || !area || note.top < area.top) return false;
  const bottom = Math.max(area.bottom, ...[notes.at(-1), caption?.lines.at(-1)].map((line) => line?.baseline ?? 0));
  const em = note.lines[0].size;
  return overlapAcross(note, area) > -FURTHEST_NOTE * em && note.top - bottom < FURTHEST_NOTE * em;
}

/** The labels that the words in a figure are given, or mistaken for. */
const IN_FIGURES: readonly LineLabel[] = ['figure', 'table', 'formula', 'caption', 'tableNote'];

function floatsOfPage(
  frame: Page,
  passages: readonly Passage[],
  captions: readonly PrintedCaption[],
  inCaptions: ReadonlySet<Line>,
): Float[] {
  const placed = passages.flatMap(({ label, lines: all }): Placed[] => {
    const lines = all.filter((line) => !inCaptions.has(line));
    return lines.length > 0 ? [{ ...areaOfLines(lines), label, lines }] : [];
  });
  const tables = tablesOf(frame, placed, captions);
  const figures = figuresOf(
    frame,
    placed,
    captions,
    tables.filter(({ caption }) => caption),
  );
  const isInFigure = ({ area, caption }: Float): boolean =>
    !caption && figures.some((it) => area && it.area && liesIn(area, it.area));
  const floats = [...tables.filter((table) => !isInFigure(table)), ...figures];
  const claimed = new Set(floats.flatMap(({ lines }) => lines));
  for (const passage of placed) {
    // What lies among a table's cells is one of them, whatever its label, unless the outline has it.
    const mayBeIn = ({ kind }: Float): boolean =>
      kind === 'table' ? !passage.label.endsWith('heading') : IN_FIGURES.includes(passage.label);
    const around = floats.filter((it) => it.area && mayBeIn(it));
    const table = passage.label === 'tableNote' ? floats.filter((it) => isNoteOf(passage, it)).at(-1) : undefined;
    for (const line of passage.lines.filter((it) => !claimed.has(it)))
      (around.find(({ area }) => liesIn(areaOfLine(line), area as Area))?.lines ?? table?.notes)?.push(line);
  }
  return floats;
}

/** In the order of their pages. Plain text has no positions to go by, so only its captions are found. */
export function findFloats(passages: readonly Passage[], layout: Layout): Float[] {
  const frameOfLines = ({ lines }: { lines: readonly Line[] }): Page => frameOf(lines[0], layout);
  const captions = printedCaptions(passages);
  if (!layout.typeset)
    return captions.map((caption) => ({
      kind: caption.label.kind,
      frame: frameOfLines(caption),
      caption,
      lines: [],
      notes: [],
      area: undefined,
    }));
  const inCaptions = new Set(captions.flatMap(captionLines));
  const captionsOn = new Map(
    groupedBy(captions, frameOfLines).map((some) => [frameOfLines(some[0]), some.slice(0, MOST_COMPARED)]),
  );
  return groupedBy(passages, frameOfLines).flatMap((some) => {
    const frame = frameOfLines(some[0]);
    return captionsOn.has(frame) || some.some(({ label }) => label === 'table')
      ? floatsOfPage(frame, some, captionsOn.get(frame) ?? [], inCaptions)
      : [];
  });
}
