// A paper's bibliographic record: where it appeared, where its authors work, and what it cites.
import type { ClassifyAnswer, SegmentAnswer } from '../src/core/analyze/answers.js';
import { call, formOf, type Request, send } from './api.js';
import { type Child, element, fill, problem, quiet } from './dom.js';

/** Asks /segment about the same file, which is read by OCR if it was before. */
function segmentRequest({ warnings }: ClassifyAnswer, file: File, format?: 'bibtex'): Request<'POST /segment'> {
  return { body: formOf([file]), query: { format, ocr: warnings.some(({ code }) => code === 'ocr_used') } };
}

export function publicationLine({ venue, year, volume, issue, pages }: ClassifyAnswer['publication']): string {
  return [venue, volume && `${volume}${issue ? `(${issue})` : ''}`, pages, year].filter(Boolean).join(', ');
}

function listOf(heading: string, tag: 'ol' | 'ul', items: readonly Child[][]): HTMLElement[] {
  return items.length > 0
    ? [element('h3', {}, heading), element(tag, {}, ...items.map((item) => element('li', {}, ...item)))]
    : [];
}

function referenceItem({ text, authors, year, title, venue, doi }: SegmentAnswer['parsedReferences'][number]): Child[] {
  if (!title) return [text];
  const names = authors.map(({ given, family }) => `${given ?? ''} ${family}`.trim()).join(', ');
  return [
    [names, year && `(${year})`, ''].filter((part) => part !== null).join(' '),
    element('cite', {}, title),
    ['', venue, doi && `doi:${doi}`].filter((part) => part !== null).join('. '),
  ];
}

function partsOf({ authorDetails, captions, footnotes, parsedReferences }: SegmentAnswer): Child[] {
  const parts = [
    ...listOf(
      'Authors',
      'ul',
      authorDetails.map(({ name, affiliations, email, orcid }) => [
        name,
        quiet([...affiliations, email, orcid].filter(Boolean).join(' · ')),
      ]),
    ),
    ...listOf(
      'Captions',
      'ul',
      captions.map(({ kind, number, text }) => [`${kind === 'table' ? 'Table' : 'Figure'} ${number ?? ''}: ${text}`]),
    ),
    ...listOf(
      'Footnotes',
      'ul',
      footnotes.map(({ text }) => [text]),
    ),
    ...listOf('References', 'ol', parsedReferences.map(referenceItem)),
  ];
  return parts.length > 0 ? parts : [quiet('None was found.')];
}

/** The rest of the record is asked for when it is first opened. */
export function recordView(answer: ClassifyAnswer, file: File): HTMLElement {
  const parts = element('div');
  const details = element('details', {}, element('summary', {}, 'Affiliations, captions and references'), parts);
  details.ontoggle = async (): Promise<void> => {
    details.ontoggle = null;
    fill(parts, quiet('Working…'));
    fill(
      parts,
      ...(await call('POST /segment', segmentRequest(answer, file)).then(partsOf, (error) => [problem(error)])),
    );
  };
  return details;
}

/** The entry is shown too, since a page that is not served securely has no clipboard. */
export function citationButton(answer: ClassifyAnswer, file: File): HTMLElement {
  const output = element('div', { role: 'status' });
  const onclick = async (): Promise<void> => {
    try {
      const entry = await (await send('POST /segment', segmentRequest(answer, file, 'bibtex'))).text();
      const isCopied = await navigator.clipboard?.writeText(entry).then(
        () => true,
        () => false,
      );
      fill(
        output,
        quiet(isCopied ? 'Copied.' : 'Copy it from here.'),
        element('textarea', { value: entry, readOnly: true, rows: 6, ariaLabel: 'BibTeX' }),
      );
    } catch (error) {
      fill(output, problem(error));
    }
  };
  return element('div', {}, element('button', { type: 'button', onclick }, 'Copy the citation as BibTeX'), output);
}
