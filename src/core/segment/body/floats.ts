// Finds tables and figures: the lines and drawings of a page that belong to each, and its caption.
import { groupedBy } from '../../metrics/sums.js';
import { type Area, areaAround, levelRules, liesIn, overlapAcross, overlapDown } from '../../tables/area.js';
import type { LineLabel, Passage } from '../labels/labels.js';
import { coordinatePage, type Layout, type Line, type Page } from '../layout/line.js';
import { lineArea } from './boxes.js';
import { captionLines, type PrintedCaption, printedCaptions } from './captions.js';

/** A table or a figure. One that spans several pages has a float on each page. */
export interface PageFloat {
  kind: 'table' | 'figure' | 'text';
  /** The page that the float's positions are relative to. */
  frame: Page;
  caption: PrintedCaption | undefined;
  /** A table's cells, or the words in a figure. */
  lines: Line[];
  notes: Line[];
  /** The area without the caption and the notes. Undefined if only the caption was found. */
  area: Area | undefined;
}

interface PlacedPassage extends Area {
  label: LineLabel;
  lines: readonly Line[];
}

/** Lines that lie close together. `reach` is their area, widened to the rules that run through it. */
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
/** Bounds the work on a page of scattered words. At this many clusters, a line that fits none joins the last. */
const MOST_CLUSTERS = 30;
const MOST_COMPARED = 200;

function boundingArea(lines: readonly Line[]): Area {
  return areaAround(lines.map(lineArea));
}

/** Whether one of the barriers lies between two areas. */
function hasBarrierBetween(upper: Area, lower: Area, barriers: readonly Area[]): boolean {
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

/**
 * Groups the table lines of a page into clusters, from the top down. A barrier (running text, a caption or a note)
 * between two lines keeps them apart.
 */
function clusterTableLines(lines: readonly Line[], rules: readonly Area[], barriers: readonly Area[]): Cluster[] {
  let clusters: Cluster[] = [];
  for (const line of lines.toSorted((a, b) => a.baseline - b.baseline)) {
    const area = lineArea(line);
    const near = rules.filter(
      (rule) =>
        overlapAcross(rule, area) > 0.5 * (area.right - area.left) &&
        overlapDown(rule, area) > -FURTHEST_RULE * line.size,
    );
    const { left, right } = areaAround([area, ...near]);
    const single = { lines: [line], area, reach: { ...area, left, right } };
    const [first, ...others] = clusters.filter(
      ({ reach }) =>
        overlapAcross(reach, single.reach) > 0 &&
        area.top - reach.bottom < WIDEST_ROW_GAP * line.size &&
        !hasBarrierBetween(reach, single.reach, barriers),
    );
    const joined = first ?? clusters[MOST_CLUSTERS - 1];
    if (!joined) clusters.push(single);
    else for (const other of [...others, single]) merge(joined, other);
    clusters = clusters.filter((cluster) => !others.includes(cluster));
  }
  return clusters;
}

/**
 * The distance in ems from a caption to a table. Most captions stand above their table, so other positions add a
 * penalty.
 */
function captionDistance(caption: Area, { reach }: Cluster, barriers: readonly Area[], em: number): number {
  const [across, down] = [overlapAcross(caption, reach) / em, overlapDown(caption, reach) / em];
  if (down > 0) return across > 0 ? 0 : 3 + Math.abs(caption.top - reach.top) / em - across / 8;
  const isAbove = caption.top < reach.top;
  if (isAbove ? hasBarrierBetween(caption, reach, barriers) : hasBarrierBetween(reach, caption, barriers))
    return Number.POSITIVE_INFINITY;
  return -down + (isAbove ? 0 : 1.5) + Math.max(0, -across) / 3;
}

function findTables(frame: Page, placed: readonly PlacedPassage[], captions: readonly PrintedCaption[]): PageFloat[] {
  const captionAreas = captions.map(({ lines }) => boundingArea(lines));
  const isBarrier = ({ label, lines }: PlacedPassage): boolean =>
    label === 'heading' || (['body', 'reference', 'tableNote'].includes(label) && lines.length > 1);
  const barriers = [...captionAreas, ...placed.filter(isBarrier)].slice(0, MOST_COMPARED);
  const rules = levelRules(frame.drawings ?? [])
    .filter(({ left, right }) => right - left > 40)
    .slice(0, MOST_COMPARED);
  const clusters = clusterTableLines(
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
  const [captionByCluster, taken] = [new Map<Cluster, PrintedCaption>(), new Set<PrintedCaption>()];
  for (const { caption, cluster } of pairs) {
    if (captionByCluster.has(cluster) || taken.has(caption)) continue;
    captionByCluster.set(cluster, caption);
    taken.add(caption);
  }
  // The reading order may have cut a wide table at the page's gutter, leaving one side without the caption. Rejoin it.
  const whole: Cluster[] = clusters.filter((cluster) => captionByCluster.has(cluster));
  for (const cluster of clusters.filter((it) => !captionByCluster.has(it))) {
    const beside = whole.find(
      ({ area }) => overlapDown(area, cluster.area) > 0.6 * (cluster.area.bottom - cluster.area.top),
    );
    if (beside) merge(beside, cluster);
    else whole.push(cluster);
  }
  return whole.map((cluster) => ({
    kind: 'table',
    frame,
    caption: captionByCluster.get(cluster),
    lines: cluster.lines,
    notes: [],
    area: cluster.area,
  }));
}

/**
 * The area of the drawings and words between a caption and the nearest text above it (`direction` −1) or below it (1).
 */
function figureBeside(
  caption: Area,
  direction: 1 | -1,
  parts: readonly Area[],
  barriers: readonly Area[],
  frame: Page,
): Area | undefined {
  const distanceFromCaption = (area: Area): number =>
    direction > 0 ? area.top - caption.bottom : caption.top - area.bottom;
  const limit = Math.min(
    frame.height,
    ...barriers.filter((it) => overlapAcross(it, caption) > 0 && distanceFromCaption(it) > -2).map(distanceFromCaption),
  );
  const clear = parts.filter(
    (it) =>
      distanceFromCaption(it) > -0.5 * (it.bottom - it.top) &&
      distanceFromCaption(it) + 0.7 * (it.bottom - it.top) < limit,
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

function findFigures(
  frame: Page,
  placed: readonly PlacedPassage[],
  captions: readonly PrintedCaption[],
  tables: readonly PageFloat[],
): PageFloat[] {
  const texts = placed.filter(
    ({ label, lines }) => label === 'heading' || (['body', 'reference'].includes(label) && lines.length > 1),
  );
  const barriers = [
    ...captions.map(({ lines }) => boundingArea(lines)),
    ...tables.flatMap(({ area }) => area ?? []),
    ...texts,
  ].slice(0, MOST_COMPARED);
  // A long rule is not part of a figure, and a picture with running text on it is the page's background.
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
    .map((caption): PageFloat => {
      const { kind } = caption.label;
      const captionArea = boundingArea(caption.lines);
      const level = parts.filter(
        (it) => overlapDown(it, captionArea) > 0 && overlapAcross(it, captionArea) < 0 && isLarge(it),
      );
      const sides =
        kind === 'text'
          ? []
          : ([-1, 1] as const).map((direction) => figureBeside(captionArea, direction, parts, barriers, frame));
      const area = [
        ...(kind === 'table' ? sides.reverse() : sides),
        ...(kind === 'figure' && level.length > 0 ? [areaAround(level)] : []),
      ].find(isLarge);
      return { kind, frame, caption, lines: [], notes: [], area };
    });
}

/**
 * Whether a passage is close under a table, under the table's last note, or under a caption that is below the table.
 */
function isNoteUnder(note: PlacedPassage, { kind, area, notes, caption }: PageFloat): boolean {
  if (kind !== 'table' || !area || note.top < area.top) return false;
  const bottom = Math.max(area.bottom, ...[notes.at(-1), caption?.lines.at(-1)].map((line) => line?.baseline ?? 0));
  const em = note.lines[0].size;
  return overlapAcross(note, area) > -FURTHEST_NOTE * em && note.top - bottom < FURTHEST_NOTE * em;
}

/** The labels that the words in a figure are given, or mistaken for. */
const IN_FIGURES: readonly LineLabel[] = ['figure', 'table', 'formula', 'caption', 'tableNote'];

function findFloatsOnPage(
  frame: Page,
  passages: readonly Passage[],
  captions: readonly PrintedCaption[],
  inCaptions: ReadonlySet<Line>,
): PageFloat[] {
  const placed = passages.flatMap(({ label, lines: all }): PlacedPassage[] => {
    const lines = all.filter((line) => !inCaptions.has(line));
    return lines.length > 0 ? [{ ...boundingArea(lines), label, lines }] : [];
  });
  const tables = findTables(frame, placed, captions);
  const figures = findFigures(
    frame,
    placed,
    captions,
    tables.filter(({ caption }) => caption),
  );
  const isInFigure = ({ area, caption }: PageFloat): boolean =>
    !caption && figures.some((it) => area && it.area && liesIn(area, it.area));
  const floats = [...tables.filter((table) => !isInFigure(table)), ...figures];
  const claimed = new Set(floats.flatMap(({ lines }) => lines));
  for (const passage of placed) {
    // A line within a table's area is a cell whatever its label, except for a heading, which the outline needs.
    const mayBeIn = ({ kind }: PageFloat): boolean =>
      kind === 'table' ? !passage.label.endsWith('heading') : IN_FIGURES.includes(passage.label);
    const around = floats.filter((it) => it.area && mayBeIn(it));
    const table = passage.label === 'tableNote' ? floats.filter((it) => isNoteUnder(passage, it)).at(-1) : undefined;
    for (const line of passage.lines.filter((it) => !claimed.has(it)))
      (around.find(({ area }) => liesIn(lineArea(line), area as Area))?.lines ?? table?.notes)?.push(line);
  }
  return floats;
}

/** Finds the tables and figures, in page order. Plain text has no positions, so only its captions are found. */
export function findFloats(passages: readonly Passage[], layout: Layout): PageFloat[] {
  const firstLinePage = ({ lines }: { lines: readonly Line[] }): Page => coordinatePage(lines[0], layout);
  const captions = printedCaptions(passages);
  if (!layout.typeset)
    return captions.map((caption) => ({
      kind: caption.label.kind,
      frame: firstLinePage(caption),
      caption,
      lines: [],
      notes: [],
      area: undefined,
    }));
  const inCaptions = new Set(captions.flatMap(captionLines));
  const captionsOn = new Map(
    groupedBy(captions, firstLinePage).map((onPage) => [firstLinePage(onPage[0]), onPage.slice(0, MOST_COMPARED)]),
  );
  return groupedBy(passages, firstLinePage).flatMap((onPage) => {
    const frame = firstLinePage(onPage[0]);
    return captionsOn.has(frame) || onPage.some(({ label }) => label === 'table')
      ? findFloatsOnPage(frame, onPage, captionsOn.get(frame) ?? [], inCaptions)
      : [];
  });
}
