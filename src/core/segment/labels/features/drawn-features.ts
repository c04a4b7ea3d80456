// What a page draws around a line, and the captions near it. Tables lie between rules, and the words of figures in pictures.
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
import type { Body } from '../../layout/blocks.js';
import { areaOfText, frameOf, type Layout, type Line, type Page } from '../../layout/line.js';
import { captionLabel } from '../../wording.js';
import { type DescribedBlock, FAR } from './surroundings.js';

/** A rule, with the counts of those above and below it that start and end where it does. */
interface Rule extends Area {
  alikeAbove: number;
  alikeBelow: number;
}

/** What is on a block's page. */
interface Scene {
  rules: Rule[];
  uprightRules: Area[];
  pictures: Area[];
  shades: Area[];
  tableCaptions: Area[];
  figureCaptions: Area[];
  paragraphs: Area[];
}

export interface BlockInScene extends Scene {
  area: Area;
  /** The block, widened to the rules above and below it. */
  span: Area;
  leading: number;
}

/** A page of scattered shapes has too many to compare each with every line. */
const MOST_COMPARED = 80;
/** In points. A shorter rule is an underline or a tick, and a smaller picture an icon. */
const SHORTEST_RULE = 40;
const SMALLEST_PICTURE = 20;

function areaOfBlock({ lines, left, right }: DescribedBlock): Area {
  return { left, right, top: areaOfText(lines[0]).top, bottom: areaOfText(lines[lines.length - 1]).bottom };
}

function sceneOf({ drawings = [] }: Page, blocks: readonly DescribedBlock[], body: Body): Scene {
  const long = levelRules(drawings)
    .filter(({ left, right }) => right - left > SHORTEST_RULE)
    .slice(0, MOST_COMPARED);
  const isAlike = (a: Area, b: Area): boolean => Math.abs(a.left - b.left) < 3 && Math.abs(a.right - b.right) < 3;
  const areas = (test: (block: DescribedBlock) => boolean): Area[] =>
    blocks.filter(test).slice(0, MOST_COMPARED).map(areaOfBlock);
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

function ruleAbove(rules: readonly Rule[], line: Pick<Line, 'left' | 'right' | 'baseline'>): Rule | undefined {
  return rules.findLast((rule) => rule.top < line.baseline && overlapAcross(rule, line) > 0);
}

function ruleBelow(rules: readonly Rule[], line: Pick<Line, 'left' | 'right' | 'baseline'>): Rule | undefined {
  return rules.find((rule) => rule.top >= line.baseline && overlapAcross(rule, line) > 0);
}

/** For each block. */
export function scenesOf(
  blocks: readonly DescribedBlock[],
  layout: Layout,
  body: Body,
): Map<DescribedBlock, BlockInScene> {
  const scenes = new Map<DescribedBlock, BlockInScene>();
  for (const some of groupedBy(blocks, ({ lines }) => frameOf(lines[0], layout))) {
    const scene = sceneOf(frameOf(some[0].lines[0], layout), some, body);
    for (const block of some) {
      const area = areaOfBlock(block);
      const [above, below] = [ruleAbove(scene.rules, block.lines[0]), ruleBelow(scene.rules, block.lines[0])];
      const { left, right } = above?.alikeBelow && below?.alikeAbove ? areaAround([area, above]) : area;
      scenes.set(block, { ...scene, area, span: { ...area, left, right }, leading: body.leading });
    }
  }
  return scenes;
}

/** In lines of text, to the nearest of some areas that is over or under a block. */
function distanceTo(areas: readonly Area[], { span, leading }: BlockInScene, direction: 1 | -1): number {
  let least = FAR;
  for (const other of areas)
    if (direction * (other.top - span.top) > 0 && overlapAcross(other, span) > 0)
      least = Math.min(least, -overlapDown(other, span) / leading);
  return least;
}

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
  above: Rule | undefined;
  below: Rule | undefined;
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
  shift: ({ above, below }) =>
    above && below ? Math.abs(above.left - below.left) + Math.abs(above.right - below.right) : -1,
};
