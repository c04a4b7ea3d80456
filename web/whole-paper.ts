// What the page shows of a paper beyond its verdicts: its authors' details, its body and a PDF's pages.
import type { SegmentAnswer } from '../src/core/analyze/answers.js';
import { call } from './api.js';
import { bodyView } from './body.js';
import { button, element, fill, problem, quiet } from './dom.js';
import { type PageViewer, pageViewer } from './pages.js';
import { blocksWithPhrase } from './places.js';
import { authorsView, type PaperFile } from './record.js';
import { counted } from './wording.js';

/** Each press scrolls to the next passage that has the phrase. */
function phraseButton(phrase: string, { blocks = [] }: SegmentAnswer, viewer: PageViewer): HTMLElement {
  let presses = 0;
  const onclick = (): void => {
    const found = blocksWithPhrase(blocks, phrase).filter(({ boxes }) => boxes.length > 0);
    const at = presses++ % found.length;
    const description =
      found.length > 0
        ? `“${phrase}”: ${at + 1} of ${counted(found.length, 'passage')}.`
        : `“${phrase}” is not in the body. Look in the title and the abstract.`;
    viewer.mark(
      found.flatMap(({ boxes }) => boxes),
      description,
      found[at]?.boxes[0],
    );
  };
  return element('button', { type: 'button', className: 'link', onclick }, phrase);
}

/**
 * Fetches the file's full record and shows its body. For a PDF, it also adds the page viewer to `article`, and turns
 * each keyphrase in `chips` into a button.
 */
export function wholePaperView(source: PaperFile, article: HTMLElement, chips: readonly HTMLElement[]): HTMLElement {
  const holder = element('div');
  const show = (paper: SegmentAnswer): void => {
    const { blocks = [], pageSizes = [] } = paper;
    const viewer = pageSizes.length > 0 ? pageViewer(source, pageSizes) : undefined;
    fill(
      holder,
      ...authorsView(paper),
      blocks.length > 0 && element('h3', {}, 'The whole paper'),
      bodyView(paper, viewer),
    );
    article.classList.toggle('with-pages', viewer !== undefined);
    if (!viewer) return;
    article.append(viewer.node);
    for (const chip of chips) fill(chip, phraseButton(chip.textContent ?? '', paper, viewer));
  };
  const load = (): void => {
    fill(holder, quiet('Reading the whole paper…'));
    call('POST /segment', { body: source.file, query: { blocks: true, ocr: source.ocr } }).then(show, (error) =>
      fill(holder, problem(error), button('Try again', load)),
    );
  };
  load();
  return holder;
}
