// Shows a paper's blocks. For a PDF, clicking a block highlights it on its page.
import type { SegmentAnswer } from '../src/core/analyze/answers.js';
import { button, type Child, element } from './dom.js';
import type { PageViewer } from './pages.js';
import { type AnswerBlock, citationsByBlock, type SectionCitation } from './places.js';

function referenceText({ text, authors, year, title, venue, doi }: SegmentAnswer['parsedReferences'][number]): Child[] {
  if (!title) return [text];
  const names = authors.map(({ given, family }) => `${given ?? ''} ${family}`.trim()).join(', ');
  return [
    [names, year && `(${year})`, ''].filter((part) => part !== null).join(' '),
    element('cite', {}, title),
    ['', venue, doi && `doi:${doi}`].filter((part) => part !== null).join('. '),
  ];
}

function tableView({ rows, headerRows }: SegmentAnswer['tables'][number]): HTMLElement {
  const rowsOfCells = (tableRows: string[][], tag: 'th' | 'td'): HTMLElement[] =>
    tableRows.map((row) => element('tr', {}, ...row.map((cell) => element(tag, {}, cell))));
  return element(
    'div',
    { className: 'scroll' },
    element(
      'table',
      {},
      element('thead', {}, ...rowsOfCells(rows.slice(0, headerRows), 'th')),
      element('tbody', {}, ...rowsOfCells(rows.slice(headerRows), 'td')),
    ),
  );
}

function blockContent(paper: SegmentAnswer, block: AnswerBlock, text: Child[]): HTMLElement {
  const { type, section, number, table, reference } = block;
  if (type === 'table' && table !== undefined) return tableView(paper.tables[table]);
  if (type === 'heading')
    return element(section !== null && paper.sections[section].level > 1 ? 'h5' : 'h4', {}, ...text);
  if (type === 'formula' || type === 'code') return element('pre', {}, ...text, number && `  (${number})`);
  // A figure's text is only its scattered labels, which mean little without the drawing.
  if (type === 'figure') return element('p', {}, 'A figure');
  if (type === 'reference' && reference !== undefined)
    return element('p', {}, number && `[${number}] `, ...referenceText(paper.parsedReferences[reference]));
  return element(type === 'quote' ? 'blockquote' : 'p', { dir: 'auto' }, number && `${number} `, ...text);
}

function withCitations(
  text: string,
  citations: readonly SectionCitation[],
  link: (label: string, cited: number[]) => Child,
): Child[] {
  const parts = citations.flatMap(({ start, end, references }, i) => [
    text.slice(citations[i - 1]?.end ?? 0, start),
    link(text.slice(start, end), references),
  ]);
  return [...parts, text.slice(citations.at(-1)?.end ?? 0)];
}

/** Makes a click anywhere on a block highlight it in the viewer. Its page number is a button, for keyboard users. */
function makeHighlightable(node: HTMLElement, { type, boxes }: AnswerBlock, viewer: PageViewer): HTMLElement {
  const place = `${type.replace('-', ' ')} on page ${boxes[0].page}`;
  const ariaLabel = `Show the ${place}`;
  node.append(element('button', { type: 'button', className: 'link', ariaLabel }, `p. ${boxes[0].page}`));
  node.classList.add('placed');
  node.onclick = ({ target }): void => {
    if (!(target as Element).closest('.citation')) viewer.mark(boxes, `The ${place}.`);
  };
  return node;
}

/** Shows a paper's body. Without a viewer, as for JATS and text, the blocks are not clickable. */
export function bodyView(paper: SegmentAnswer, viewer: PageViewer | undefined): HTMLElement {
  const { blocks = [], references } = paper;
  const citations = citationsByBlock(paper);
  const link = (label: string, cited: number[]): Child => {
    const title = cited.map((index) => references[index]).join('\n');
    if (!viewer) return element('span', { title }, label);
    const show = (): void => {
      const entries = blocks.filter(({ reference }) => reference !== undefined && cited.includes(reference));
      viewer.mark(
        entries.flatMap(({ boxes }) => boxes),
        `What ${label} cites.`,
      );
    };
    return Object.assign(button(label, show, 'link citation'), { title });
  };
  const body = element('div', { className: 'body' });
  for (const [i, block] of blocks.entries()) {
    const opensList = block.type === 'reference' && block.reference === 0 && blocks[i - 1]?.type !== 'heading';
    if (opensList) body.append(element('h4', {}, 'References'));
    const content = blockContent(paper, block, withCitations(block.text, citations.get(block) ?? [], link));
    const node = element('div', { className: `block ${block.type}` }, content);
    body.append(viewer && block.boxes.length > 0 ? makeHighlightable(node, block, viewer) : node);
  }
  return body;
}
