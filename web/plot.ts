// Plots the number of papers found against the number read.
import type { ResponseBody } from '../src/http/schemas.js';
import { type Child, fill } from './dom.js';

const [WIDTH, HEIGHT, MARGIN] = [300, 150, 16];

function shape(tag: string, attributes: Record<string, string | number>, ...children: Child[]): SVGElement {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
  return fill(node, ...children);
}

export function progressPlot(curve: ResponseBody<'next'>['curve']): SVGElement {
  const last = curve[curve.length - 1];
  const bottom = HEIGHT - MARGIN;
  const points = curve.map(
    ({ labelled, found }) =>
      `${1 + ((WIDTH - 2) * labelled) / (last.labelled || 1)},${bottom - ((bottom - MARGIN) * found) / (last.found || 1)}`,
  );
  return shape(
    'svg',
    {
      class: 'plot',
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: 'img',
      'aria-label': `${last.found} found in ${last.labelled} read`,
    },
    shape('path', { d: `M1,${MARGIN}V${bottom}H${WIDTH}` }),
    shape('path', { class: 'found', d: `M${points.join('L')}` }),
    shape('text', { x: 1, y: MARGIN - 5 }, `${last.found} found`),
    shape('text', { x: WIDTH, y: HEIGHT - 2, 'text-anchor': 'end' }, `${last.labelled} read`),
  );
}
