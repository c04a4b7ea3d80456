// Rectangles on a page, in points from its top left.

export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/**
 * Something that a page draws besides text: a thin straight line (`rule`), a filled rectangle (`shade`), or anything
 * else (`picture`).
 */
export interface Drawing extends Area {
  kind: 'rule' | 'shade' | 'picture';
}

type HorizontalExtent = Pick<Area, 'left' | 'right'>;

export function areaAround(areas: readonly Area[]): Area {
  let { left, top, right, bottom } = areas[0];
  for (const area of areas) {
    left = Math.min(left, area.left);
    top = Math.min(top, area.top);
    right = Math.max(right, area.right);
    bottom = Math.max(bottom, area.bottom);
  }
  return { left, top, right, bottom };
}

/** The horizontal overlap of two things. It is negative if there is a gap between them. */
export function overlapAcross(a: HorizontalExtent, b: HorizontalExtent): number {
  return Math.min(a.right, b.right) - Math.max(a.left, b.left);
}

export function overlapDown(a: Area, b: Area): number {
  return Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
}

export function centreX({ left, right }: HorizontalExtent): number {
  return (left + right) / 2;
}

export function centreY({ top, bottom }: Area): number {
  return (top + bottom) / 2;
}

/** Whether the centre of one area lies in another. */
export function liesIn(area: Area, { left, top, right, bottom }: Area): boolean {
  const [x, y] = [centreX(area), centreY(area)];
  return x >= left && x <= right && y >= top && y <= bottom;
}

export function isLevelRule({ kind, left, top, right, bottom }: Drawing): boolean {
  return kind === 'rule' && right - left > bottom - top;
}

/**
 * Many programs draw a table's rule cell by cell, and leave a gap of up to this many points where another rule crosses.
 */
const JOINT = 2;

/**
 * The horizontal rules among the drawings, from the top down. Strokes that continue each other are merged into one
 * rule.
 */
export function levelRules(drawings: readonly Drawing[]): Area[] {
  const rules: Area[] = [];
  const strokes = drawings.filter(isLevelRule).sort((a, b) => centreY(a) - centreY(b));
  for (let start = 0, end = 1; start < strokes.length; start = end++) {
    const y = centreY(strokes[start]);
    while (end < strokes.length && centreY(strokes[end]) - y < 1) end++;
    const first = rules.length;
    for (const { left, right } of strokes.slice(start, end).sort((a, b) => a.left - b.left)) {
      const open = rules.length > first ? rules[rules.length - 1] : undefined;
      if (open && left < open.right + JOINT) open.right = Math.max(open.right, right);
      else rules.push({ left, right, top: y, bottom: y });
    }
  }
  return rules;
}
