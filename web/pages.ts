// Shows a PDF's pages as pictures, on which boxes can be highlighted.
import type { SegmentAnswer } from '../src/core/analyze/answers.js';
import { send } from './api.js';
import { button, element, fill, problem } from './dom.js';
import type { PaperFile } from './record.js';

export type PageBox = NonNullable<SegmentAnswer['blocks']>[number]['boxes'][number];
type SheetSize = NonNullable<SegmentAnswer['pageSizes']>[number];

export interface PageViewer {
  node: HTMLElement;
  /** Replaces the highlighted boxes, shows their description, and scrolls to `target`. */
  mark(boxes: readonly PageBox[], description: string, target?: PageBox): void;
}

/** How many pages are fetched at once. Each request uploads the whole file, and the service has other work too. */
const AT_ONCE = 2;
/** Pictures are rendered at the screen's pixel density, within these widths. */
const PIXELS_WIDE = { least: 900, most: 1800 };
const DPI = { least: 1, most: 600 };

function clamp(value: number, { least, most }: { least: number; most: number }): number {
  return Math.min(most, Math.max(least, value));
}

async function fetchPicture({ file, ocr }: PaperFile, page: number, dpi: number): Promise<HTMLImageElement> {
  const src = URL.createObjectURL(await (await send('POST /render', { body: file, query: { page, dpi, ocr } })).blob());
  const picture = element('img', { src, alt: `Page ${page}` });
  await picture.decode().finally(() => URL.revokeObjectURL(src));
  return picture;
}

/** Loads each page when it is in or near view. A page that is scrolled past before its turn is not fetched. */
function loadOnScroll(scroller: HTMLElement, sheets: readonly HTMLElement[], load: (i: number) => Promise<Node>): void {
  const wanted = new Set<Element>();
  let running = 0;
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) wanted[isIntersecting ? 'add' : 'delete'](target);
      for (let i = running; i < AT_ONCE; i++) void loadWanted();
    },
    { root: scroller, rootMargin: '50% 0px' },
  );
  async function loadWanted(): Promise<void> {
    running++;
    for (const sheet of wanted) {
      wanted.delete(sheet);
      observer.unobserve(sheet);
      const retry = button('Try again', () => observer.observe(sheet));
      const content = await load(sheets.indexOf(sheet as HTMLElement)).catch((error) =>
        element('div', {}, problem(error), retry),
      );
      sheet.firstChild?.replaceWith(content);
    }
    running--;
  }
  for (const sheet of sheets) observer.observe(sheet);
}

function placeMark({ x, y, width, height }: PageBox, size: SheetSize): HTMLElement {
  const mark = element('div', { className: 'place' });
  Object.assign(mark.style, {
    left: `${(100 * x) / size.width}%`,
    top: `${(100 * y) / size.height}%`,
    width: `${(100 * width) / size.width}%`,
    height: `${(100 * height) / size.height}%`,
  });
  return mark;
}

/** On a narrow screen the pages stay closed until a place is marked. */
export function pageViewer(source: PaperFile, sizes: readonly SheetSize[]): PageViewer {
  const sheets = sizes.map(({ width, height }, i) => {
    const sheet = element('div', { className: 'sheet' }, element('div', {}, `Page ${i + 1}`));
    sheet.style.aspectRatio = `${width} / ${height}`;
    return sheet;
  });
  const scroller = element('div', { className: 'sheets', tabIndex: 0, role: 'group', ariaLabel: 'Pages' }, ...sheets);
  const status = element(
    'p',
    { className: 'quiet', role: 'status' },
    'Choose a passage, a citation or a keyphrase to see its place.',
  );
  const node = element('aside', { className: 'pages', ariaLabel: 'The PDF' });
  const close = button('Close the pages', () => node.classList.remove('open'));
  fill(node, element('div', { className: 'about' }, status, close), scroller);
  loadOnScroll(scroller, sheets, (i) => {
    const pixels = clamp(scroller.clientWidth * devicePixelRatio, PIXELS_WIDE);
    return fetchPicture(source, i + 1, clamp(Math.round((72 * pixels) / sizes[i].width), DPI));
  });

  let marks: HTMLElement[] = [];
  return {
    node,
    mark(boxes, description, target = boxes[0]): void {
      for (const mark of marks) mark.remove();
      marks = boxes.map((box) => sheets[box.page - 1].appendChild(placeMark(box, sizes[box.page - 1])));
      fill(status, description);
      node.classList.add('open');
      const shown = (marks[boxes.indexOf(target)] ?? sheets[0]).getBoundingClientRect();
      // `scrollIntoView` would scroll the text beside the pages too. Only the top of the viewer may be in the window.
      const { top, bottom } = scroller.getBoundingClientRect();
      const room = Math.min(bottom, innerHeight) - top;
      scroller.scrollTop += shown.top - top - Math.max(0.1 * room, (room - shown.height) / 2);
    },
  };
}
