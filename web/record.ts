// A paper's bibliographic record, and the paper in other formats.
import type { ClassifyAnswer, SegmentAnswer } from '../src/core/analyze/answers.js';
import { send } from './api.js';
import { action, type Child, download, element, fill, problem, quiet } from './dom.js';
import { languageName, percent } from './wording.js';

/** A file that has been read, and whether it needed OCR, which reading it again will need too. */
export interface PaperFile {
  file: File;
  ocr: boolean;
}

export function publicationLine({ venue, year, volume, issue, pages }: ClassifyAnswer['publication']): string {
  return [venue, volume && `${volume}${issue ? `(${issue})` : ''}`, pages, year].filter(Boolean).join(', ');
}

/** The confidence in each field of the record. Only a PDF has such figures. */
export function confidenceLine({ confidence }: ClassifyAnswer): Child {
  const chances = Object.entries(confidence).flatMap(([field, chance]) =>
    chance === null ? [] : `${field === 'doi' ? 'DOI' : field} ${percent(chance)}`,
  );
  return chances.length > 0 && quiet(`Chance of being right: ${chances.join(' · ')}`);
}

export function translationsView({ translations }: ClassifyAnswer): Child[] {
  return translations.flatMap(({ language, title, abstract }) => {
    const properties = { lang: language ?? '', dir: 'auto' };
    return [
      element('h3', {}, `In ${languageName(language)}`),
      title && element('p', properties, element('strong', {}, title)),
      abstract && element('p', properties, abstract),
    ];
  });
}

/** The authors' affiliations and contacts. Empty if the paper gives only their names. */
export function authorsView({ authorDetails }: SegmentAnswer): Child[] {
  const details = authorDetails.map(({ affiliations, email, orcid }) =>
    [...affiliations, email, orcid].filter(Boolean),
  );
  if (details.every(({ length }) => length === 0)) return [];
  const items = authorDetails.map(({ name }, i) => element('li', {}, name, quiet(details[i].join(' · '))));
  return [element('details', {}, element('summary', {}, 'Affiliations'), element('ul', {}, ...items))];
}

function fetchAs({ file, ocr }: PaperFile, format: 'bibtex' | 'markdown'): Promise<Response> {
  return send('POST /segment', { body: file, query: { format, ocr } });
}

export function markdownButton(source: PaperFile): HTMLElement {
  return action('Download Markdown', async () => {
    download(`${source.file.name.replace(/\.\w+$/, '')}.md`, await (await fetchAs(source, 'markdown')).blob());
    return [markdownButton(source)];
  });
}

/** Copies the paper's BibTeX entry, and also shows it, since a page that is not served securely has no clipboard. */
export function citationButton(source: PaperFile): HTMLElement {
  const output = element('div', { role: 'status' });
  const onclick = async (): Promise<void> => {
    try {
      const entry = await (await fetchAs(source, 'bibtex')).text();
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
