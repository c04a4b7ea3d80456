// Renders a document's pages as HTML. Each line is drawn where it is printed, and is coloured by its label.
import { escapeText } from 'entities';
import { LINE_LABELS, type LineLabel } from '../segment/labels/labels.js';
import type { LabelledPage } from '../segment/segment.js';
import { element, page } from './page.js';

/** Lines that go into the answer are coloured, and lines that are left out are grey. */
const COLOURS: Record<LineLabel, string> = {
  title: '#ffb3b3',
  author: '#ffd28f',
  affiliation: '#f3e6c4',
  abstract: '#b9ebb9',
  keywords: '#e0f08c',
  heading: '#f5a9e1',
  subheading: '#fad7f0',
  body: '#dcebff',
  reference: '#cdbdf5',
  caption: '#93e3dc',
  table: '#d3ece9',
  tableNote: '#e6f4f2',
  figure: '#d9e8c8',
  formula: '#c4d0dc',
  code: '#d8d2e6',
  footnote: '#fff3a1',
  note: '#e3ddd5',
  translation: '#d5e0d0',
  furniture: '#e9e9e9',
  cover: '#d4d4d4',
  neighbour: '#bdbdbd',
};

const STYLE = `svg { border: 1px solid #999; width: 100%; font-family: serif }
ul { columns: 2; list-style: none; padding: 0 } li b { padding: 0 0.4em }
${Object.entries(COLOURS)
  .map(([label, colour]) => `.${label} rect, b.${label} { fill: ${colour}; background: ${colour} }`)
  .join('\n')}`;

function drawLine({
  label,
  text,
  left,
  right,
  baseline,
  size,
  bold,
  italic,
  turned,
}: LabelledPage['lines'][number]): string {
  // The width of a rotated line is not known, so it is estimated, and the line is drawn horizontally from its start.
  const height = turned ? Math.min(size, 6) : size;
  const width = turned ? 0.5 * height * text.length : Math.max(1, right - left);
  const [x, y, top, w, h] = [left, baseline, baseline - 0.85 * height, width, height].map((value) => value.toFixed(1));
  const face = `${bold ? ' font-weight="bold"' : ''}${italic ? ' font-style="italic"' : ''}`;
  const printed = `<text x="${x}" y="${y}" font-size="${h}" textLength="${w}" lengthAdjust="spacingAndGlyphs"${face}>${escapeText(text)}</text>`;
  return `<g class="${label}"><title>${label}</title><rect x="${x}" y="${top}" width="${w}" height="${(1.1 * height).toFixed(1)}"/>${printed}</g>`;
}

export function writeLayoutReport(name: string, pages: readonly LabelledPage[], notes: readonly string[]): string {
  const labels = pages.flatMap(({ lines }) => lines.map(({ label }) => label));
  const legend = Object.entries(LINE_LABELS).flatMap(([label, meaning]) => {
    const count = labels.filter((other) => other === label).length;
    return count > 0 ? `<li><b class="${label}">${label}</b> ${escapeText(meaning)} (${count})</li>` : [];
  });
  return page(`The lines of ${name}`, [
    `<style>${STYLE}</style>`,
    ...notes.map((note) => element('p', note)),
    `<ul>${legend.join('\n')}</ul>`,
    ...pages.flatMap(({ number, width, height, lines }) => [
      element('h2', `Page ${number}`),
      lines.length === 0
        ? element('p', 'No text.')
        : `<svg viewBox="0 0 ${width.toFixed()} ${height.toFixed()}">\n${lines.map(drawLine).join('\n')}\n</svg>`,
    ]),
  ]);
}
