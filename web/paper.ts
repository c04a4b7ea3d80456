// One paper's answer.

import type { ClassifyAnswer } from '../src/core/analyze/answers.js';
import { correctionForm } from './correct.js';
import { type Child, element, fill, percent, quiet } from './dom.js';
import { citationButton, publicationLine, recordView } from './record.js';

type ShownExplanation = NonNullable<ClassifyAnswer['explanation']>[string];

/** A word with less than this share of the strongest one's weight decided nothing. */
const LEAST_MARKED = 0.2;

/** A model that has no label for a paper is working as it should. */
const NO_LABEL = ['out_of_scope', 'no_label_fits'];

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

function marked(text: string, { for: pro, against }: ShownExplanation): Child[] {
  const strongest = Math.max(...[...pro, ...against].map(({ weight }) => Math.abs(weight)));
  const deciding = [...pro, ...against].filter(({ weight }) => Math.abs(weight) >= LEAST_MARKED * strongest);
  const weights = new Map(deciding.map(({ text: words, weight }) => [words.toLowerCase(), weight]));
  if (weights.size === 0) return [text];
  const longestFirst = [...weights.keys()]
    .sort((a, b) => b.length - a.length)
    .map((words) => words.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  return text
    .split(new RegExp(`(?<![\\p{L}\\p{N}])(${longestFirst.join('|')})(?![\\p{L}\\p{N}])`, 'iu'))
    .map((piece, i) => {
      const weight = weights.get(piece.toLowerCase()) ?? 0;
      return i % 2 === 0
        ? piece
        : element(
            'mark',
            {
              className: weight < 0 ? 'against' : '',
              title: `${weight < 0 ? 'against' : 'for'}: ${weight.toFixed(2)}`,
            },
            piece,
          );
    });
}

function abstractOf(text: string, { explanation = {}, categories }: ClassifyAnswer): Child[] {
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

function verdictsOf({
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

/** `pasted` stands in for an abstract that was not found. */
export function paperView(answer: ClassifyAnswer, file: File, pasted?: string): HTMLElement {
  const { title, authors, identifiers, pages, keyphrases, sections, warnings } = answer;
  const abstract = answer.abstract ?? pasted?.slice(0, 3000);
  const facts = [
    file.name,
    publicationLine(answer.publication),
    pages && `${pages} ${pages === 1 ? 'page' : 'pages'}`,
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
  const text = [
    ...(abstract ? abstractOf(abstract, answer) : []),
    ...list(
      'Keyphrases',
      'chips',
      keyphrases.map(({ phrase }) => element('li', {}, phrase)),
    ),
  ];
  return element(
    'article',
    { className: 'panel' },
    element('h2', { tabIndex: -1, dir: 'auto' }, title ?? 'No title found'),
    element('p', {}, authors.join(', ')),
    quiet(facts.filter(Boolean).join(' · ')),
    ...warnings.map(({ code, message }) =>
      NO_LABEL.includes(code) ? quiet(message) : element('p', { className: 'problem' }, message),
    ),
    element(
      'div',
      { className: 'columns' },
      element('div', {}, ...text),
      element('div', {}, ...verdictsOf(answer), ...list('Outline', 'outline', outline)),
    ),
    recordView(answer, file),
    citationButton(answer, file),
    correctionForm(answer, file),
  );
}
