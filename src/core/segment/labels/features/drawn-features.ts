// Features of the rules, pictures and captions around a line. A table lies between rules, and a figure's words lie in a
// picture.
import type { NamedFeatures } from '../../../learn/learners/feature-table.js';
import { groupedBy, total } from '../../../metrics/sums.js';
import {
  type Area,
  areaAround,
  isLevelRule,
  levelRules,
  liesIn,
  overlapAcross,
  overlapDown,
} from '../../../tables/area.js';
import type { RunningTextStyle } from '../../layout/blocks.js';
import { coordinatePage, type Layout, type Line, type Page, textArea } from '../../layout/line.js';
import { captionLabel } from '../../wording.js';
import { type DescribedBlock, FAR } from './surroundings.js';

/** A horizontal rule, with the numbers of rules above and below it that have the same left and right ends. */
interface CountedRule extends Area {
  alikeAbove: number;
  alikeBelow: number;
}

/** The drawings, captions and paragraphs on a block's page. */
interface Scene {
  rules: CountedRule[];
  uprightRules: Area[];
  pictures: Area[];
  shades: Area[];
  tableCaptions: Area[];
  figureCaptions: Area[];
  paragraphs: Area[];
}

export interface BlockInScene extends Scene {
  area: Area;
  /** The block's area. If it lies between a table's rules, this is widened to the rule above it. */
  span: Area;
  leading: number;
}

/** Bounds the work on a page of scattered shapes, which has too many to compare each with every line. */
const MOST_COMPARED = 80;
/** In points. A shorter rule is an underline or a tick, and a smaller picture is an icon. */
const SHORTEST_RULE = 40;
const SMALLEST_PICTURE = 20;

function blockArea({ lines, left, right }: DescribedBlock): Area {
  return { left, right, top: textArea(lines[0]).top, bottom: textArea(lines[lines.length - 1]).bottom };
}

function describeScene({ drawings = [] }: Page, blocks: readonly DescribedBlock[], body: RunningTextStyle): Scene {
  const long = levelRules(drawings)
    .filter(({ left, right }) => right - left > SHORTEST_RULE)
    .slice(0, MOST_COMPARED);
  const isAlike = (a: Area, b: Area): boolean => Math.abs(a.left - b.left) < 3 && Math.abs(a.right - b.right) < 3;
  const areas = (test: (block: DescribedBlock) => boolean): Area[] =>
    blocks.filter(test).slice(0, MOST_COMPARED).map(blockArea);
  const captions = (kind: string): Area[] =>
    areas(({ wording, text }) => wording.caption && captionLabel(text)?.kind === kind);
  return {
    rules: long.map((rule, at) => ({
      ...rule,
      alikeAbove: total(long.slice(0, at), (other) => isAlike(rule, other)),
      alikeBelow: total(long.slice(at + 1), (other) => isAlike(rule, other)),
    })),
    uprightRules: drawings
      .filter((it) => it.kind === 'rule' && !isLevelRule(it) && it.bottom - it.top > 8)
      .slice(0, 3 * MOST_COMPARED),
    pictures: drawings
      .filter(
        ({ kind, left, top, right, bottom }) =>
          kind === 'picture' && Math.min(right - left, bottom - top) > SMALLEST_PICTURE,
      )
      .slice(0, MOST_COMPARED),
    shades: drawings.filter(({ kind }) => kind === 'shade').slice(0, 3 * MOST_COMPARED),
    tableCaptions: captions('table'),
    figureCaptions: captions('figure'),
    paragraphs: areas(
      ({ isParagraph, size, wording, tally }) =>
        isParagraph && size > 0.96 * body.size && !wording.caption && tally.tabs === 0,
    ),
  };
}

function ruleAbove(
  rules: readonly CountedRule[],
  line: Pick<Line, 'left' | 'right' | 'baseline'>,
): CountedRule | undefined {
  return rules.findLast((rule) => rule.top < line.baseline && overlapAcross(rule, line) > 0);
}

function ruleBelow(
  rules: readonly CountedRule[],
  line: Pick<Line, 'left' | 'right' | 'baseline'>,
): CountedRule | undefined {
  return rules.find((rule) => rule.top >= line.baseline && overlapAcross(rule, line) > 0);
}

/** Gives each block the scene of its page, and its position in that scene. */
export function placeBlocksInScenes(
  blocks: readonly DescribedBlock[],
  layout: Layout,
  body: RunningTextStyle,
): Map<DescribedBlock, BlockInScene> {
  const scenes = new Map<DescribedBlock, BlockInScene>();
  for (const pageBlocks of groupedBy(blocks, ({ lines }) => coordinatePage(lines[0], layout))) {
    const scene = describeScene(coordinatePage(pageBlocks[0].lines[0], layout), pageBlocks, body);
    for (const block of pageBlocks) {
      const area = blockArea(block);
      const [above, below] = [ruleAbove(scene.rules, block.lines[0]), ruleBelow(scene.rules, block.lines[0])];
      const { left, right } = above?.alikeBelow && below?.alikeAbove ? areaAround([area, above]) : area;
      scenes.set(block, { ...scene, area, span: { ...area, left, right }, leading: body.leading });
    }
  }
  return scenes;
}

/** The distance, in lines of text, to the nearest of `areas` above the block (`direction` −1) or below it (1). */
function distanceTo(areas: readonly Area[], { span, leading }: BlockInScene, direction: 1 | -1): number {
  let least = FAR;
  for (const other of areas)
    if (direction * (other.top - span.top) > 0 && overlapAcross(other, span) > 0)
      least = Math.min(least, -overlapDown(other, span) / leading);
  return least;
}

/** A feature: the distance to the nearest caption of a kind, or `FAR` if a paragraph is nearer. */
function toCaption(kind: 'tableCaptions' | 'figureCaptions', direction: 1 | -1): (block: BlockInScene) => number {
  return (block) => {
    const distance = distanceTo(block[kind], block, direction);
    return distance < FAR && distance < distanceTo(block.paragraphs, block, direction) ? distance : FAR;
  };
}

export const SCENE_FEATURES: NamedFeatures<BlockInScene> = {
  tableCaptionAbove: toCaption('tableCaptions', -1),
  tableCaptionBelow: toCaption('tableCaptions', 1),
  figureCaptionAbove: toCaption('figureCaptions', -1),
  figureCaptionBelow: toCaption('figureCaptions', 1),
  tableCaptions: ({ tableCaptions }) => tableCaptions.length,
  figureCaptions: ({ figureCaptions }) => figureCaptions.length,
  paragraphs: ({ paragraphs }) => paragraphs.length,
  toPicture: ({ pictures, area, leading }) =>
    pictures.reduce(
      (least, it) => Math.min(least, -Math.min(overlapAcross(it, area), overlapDown(it, area)) / leading),
      FAR,
    ),
  onShade: ({ shades, area }) => shades.some((shade) => liesIn(area, shade)),
  uprightRules: ({ uprightRules, span }) =>
    total(uprightRules, (rule) => overlapDown(rule, span) > 0 && overlapAcross(rule, span) > -15),
};

export interface RuledLine {
  line: Line;
  above: CountedRule | undefined;
  below: CountedRule | undefined;
}

export function ruledLine(line: Line, { rules }: BlockInScene): RuledLine {
  return { line, above: ruleAbove(rules, line), below: ruleBelow(rules, line) };
}

export const RULE_FEATURES: NamedFeatures<RuledLine> = {
  'above.distance': ({ line, above }) => (above ? (line.baseline - above.top) / line.size : FAR),
  'above.width': ({ line, above }) => (above ? (above.right - above.left) / line.size : -1),
  'above.alikeAbove': ({ above }) => above?.alikeAbove ?? -1,
  'above.alikeBelow': ({ above }) => above?.alikeBelow ?? -1,
  'below.distance': ({ line, below }) => (below ? (below.top - line.baseline) / line.size : FAR),
  'below.alikeAbove': ({ below }) => below?.alikeAbove ?? -1,
  'below.alikeBelow': ({ below }) => below?.alikeBelow ?? -1,
  // How far the ends of the rule above are from the ends of the rule below.
  shift: ({ above, below }) =>
    above && below ? Math.abs(above.left - below.left) + Math.abs(above.right - below.right) : -1,
};
