// Shows the answer for one paper.

import type { ClassifyAnswer } from '../src/core/analyze/answers.js';
import { correctionForm } from './correct.js';
import { type Child, element, fill, quiet } from './dom.js';
import { marked } from './marks.js';
import { citationButton, confidenceLine, markdownButton, publicationLine, translationsView } from './record.js';
import { wholePaperView } from './whole-paper.js';
import { counted, percent } from './wording.js';

/** These warnings are not shown as problems, since a model that finds no fitting label is working as it should. */
const NO_LABEL = ['out_of_scope', 'no_label_fits'];

/** Hides `no_explanation` for a paper in another language, since answers through word vectors never have one. */
function shownWarnings(warnings: ClassifyAnswer['warnings']): ClassifyAnswer['warnings'] {
  const isForeign = warnings.some(({ code }) => code === 'other_language');
  return warnings.filter(({ code }) => !isForeign || code !== 'no_explanation');
}

function bar(name: string, probability: number, label = ''): HTMLElement {
  const caption = element(
    'span',
    {},
    name,
    label && label !== name && element('span', { className: 'quiet' }, ` ${label}`),
  );
  return element(
    'label',
    { className: 'bar' },
    caption,
    percent(probability),
    element('progress', { value: probability }),
  );
}

function abstractView(text: string, { explanation = {}, categories }: ClassifyAnswer): Child[] {
  const paragraph = element('p');
  const verdicts = [
    ['is-cs', 'computer science'],
    ...Object.entries(categories).flatMap(([model, [best]]) => (best ? [[model, best.name]] : [])),
  ];
  const draw = (): void => void fill(paragraph, ...marked(text, explanation[choice.value] ?? { for: [], against: [] }));
  const choice = element(
    'select',
    { ariaLabel: 'The verdict that the marks explain', onchange: draw },
    ...verdicts.map(([model, name]) => new Option(name, model)),
  );
  draw();
  return [
    element('h3', {}, 'Abstract'),
    paragraph,
    quiet(
      'Words ',
      element('mark', {}, 'for'),
      ' and ',
      element('mark', { className: 'against' }, 'against'),
      ' ',
      choice,
    ),
  ];
}

function verdictsView({
  isCs,
  csProbability,
  isResearchPaper,
  researchPaperProbability,
  categories,
  models,
}: ClassifyAnswer): Child[] {
  const verdict = isCs === null ? 'No verdict' : isCs ? 'Computer science' : 'Not computer science';
  return [
    element('h3', {}, 'Verdict'),
    element('p', { className: 'verdict' }, verdict, isResearchPaper === false && ', and no research paper'),
    csProbability !== null && bar('Computer science', csProbability),
    researchPaperProbability !== null && bar('Research paper', researchPaperProbability),
    ...Object.entries(categories).flatMap(([model, labels]) =>
      labels.length === 0
        ? []
        : [
            element('h3', {}, `${model === 'fields' ? 'Fields of study' : 'Categories'} by ${models[model]}`),
            ...labels.map(({ name, label, probability }) => bar(name, probability, label)),
          ],
    ),
  ];
}

function list(heading: string, className: string, items: HTMLElement[]): Child[] {
  return items.length > 0 ? [element('h3', {}, heading), element('ul', { className }, ...items)] : [];
}

/** `pasted`, the user's pasted text, is shown if no abstract was found. `file` is absent after a reload. */
export function paperView(answer: ClassifyAnswer & { file: string }, file?: File, pasted?: string): HTMLElement {
  const { title, authors, identifiers, pages, keyphrases, sections, warnings } = answer;
  const abstract = answer.abstract ?? pasted?.slice(0, 3000);
  const details = [
    answer.file,
    publicationLine(answer.publication),
    pages && counted(pages, 'page'),
    identifiers.doi && `doi:${identifiers.doi}`,
    identifiers.arxiv && `arXiv:${identifiers.arxiv}`,
  ];
  const outline = sections.map(({ number, heading, level, page }) =>
    element(
      'li',
      { className: `level-${Math.min(3, level)}` },
      heading ? `${number ?? ''} ${heading}` : element('em', {}, 'Text with no heading'),
      page !== null && element('span', { className: 'quiet' }, `p. ${page}`),
    ),
  );
  const chips = keyphrases.map(({ phrase }) => element('li', {}, phrase));
  const text = [
    ...(abstract ? abstractView(abstract, answer) : []),
    ...translationsView(answer),
    ...list('Keyphrases', 'chips', chips),
  ];
  // Reserve room for a PDF's pages, so that the text does not move when they load.
  const article = element('article', { className: file && pages ? 'panel with-pages' : 'panel' });
  const source = file && { file, ocr: warnings.some(({ code }) => code === 'ocr_used') };
  const record = element(
    'div',
    { className: 'record' },
    element('h2', { tabIndex: -1, dir: 'auto' }, title ?? 'No title found'),
    element('p', {}, authors.join(', ')),
    quiet(details.filter(Boolean).join(' · ')),
    confidenceLine(answer),
    ...shownWarnings(warnings).map(({ code, message }) =>
      NO_LABEL.includes(code) || code === 'other_language'
        ? quiet(message)
        : element('p', { className: 'problem' }, message),
    ),
    element(
      'div',
      { className: 'columns' },
      element('div', {}, ...verdictsView(answer)),
      element('div', { className: 'main' }, ...text),
      element('div', {}, ...list('Outline', 'outline', outline)),
    ),
    ...(source
      ? [
          element('div', { className: 'row actions' }, markdownButton(source), citationButton(source)),
          correctionForm(answer, source),
          wholePaperView(source, article, chips),
        ]
      : [quiet('To see the whole paper, cite it or correct it, choose the file again.')]),
  );
  return fill(article, record);
}
