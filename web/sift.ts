// The Sift view, which shows one paper at a time with a keyboard shortcut for each answer.
import type { ResponseBody } from '../src/http/schemas.js';
import { send } from './api.js';
import { action, button, type Child, download, element, fill, problem, quiet } from './dom.js';
import { labelPicker } from './label-picker.js';
import { corpusLabels, displayName, type KnownLabel } from './label-search.js';
import { marked } from './marks.js';
import { flush } from './outbox.js';
import { progressPlot } from './plot.js';
import { type Sifting, SiftQueue } from './sift-queue.js';
import { type OfferedPaper, type ShownLabelling, state } from './state.js';
import { counted } from './wording.js';

type KeyChoice = [key: string, text: string, act: () => void];

const DIGITS = 9;
const EXPORTS = [
  ['csv', 'CSV', 'csv'],
  ['ris', 'RIS', 'ris'],
  ['bibtex', 'BibTeX', 'bib'],
] as const;

/** The labels in the order of their digit keys. In this browser, a label keeps its digit when others are added. */
function keyedLabels(corpus: string, known: readonly KnownLabel[]): string[] {
  const keyed = state.keyedLabels(corpus);
  keyed.set([...new Set([...keyed.get(), ...known.map(({ label }) => label)])].slice(0, DIGITS));
  return keyed.get();
}

function offeredPaperView({ id, title, abstract, authors, doi, duplicates, explanation }: OfferedPaper): Child[] {
  const details = [
    authors.join('; '),
    doi ? `doi:${doi}` : id,
    duplicates.length > 0 && `with ${counted(duplicates.length, 'duplicate')}`,
  ];
  return [
    element('h2', { dir: 'auto' }, ...marked(title ?? 'No title', explanation)),
    quiet(details.filter(Boolean).join(' · ')),
    abstract ? element('p', { dir: 'auto' }, ...marked(abstract, explanation)) : quiet('It has no abstract.'),
  ];
}

function progressView({
  progress: { labelled, unlabelled, found, mayStop },
  curve,
  warnings,
}: ResponseBody<'next'>): Child[] {
  const advice = mayStop
    ? 'You may stop: with 95% confidence, 95% of them are found.'
    : 'Go on: more than 5% of them may be unread still.';
  return [
    element('h3', {}, 'Progress'),
    element('p', {}, `${labelled} read, ${found === null ? '' : `${found} found, `}${unlabelled} to go`),
    found !== null && progressPlot(curve),
    found !== null && element('p', { className: mayStop ? 'verdict' : 'quiet' }, advice),
    ...warnings.map(({ message }) => quiet(message)),
  ];
}

function downloads({ corpus, label }: Sifting): Child[] {
  const buttons = EXPORTS.map(([format, name, extension]) => {
    const again = (): HTMLElement =>
      action(name, async () => {
        await flush();
        const reply = await send('GET /corpora/:name/documents', { name: corpus, query: { format, rank: label } });
        download(`${corpus}.${extension}`, await reply.blob());
        return [again()];
      });
    return again();
  });
  return [element('h3', {}, label ? 'Download, ranked' : 'Download'), element('div', { className: 'row' }, ...buttons)];
}

/** The Sift view. Its keyboard shortcuts work until `signal` aborts. */
export function siftView(sifting: Sifting, initialLabels: readonly KnownLabel[], signal: AbortSignal): HTMLElement {
  const { label } = sifting;
  const known = [...initialLabels];
  const [paper, keys, progress, fault] = [
    element('article'),
    element('div', { className: 'row keys' }),
    element('div'),
    element('div'),
  ];
  const note = element('input', { autocomplete: 'off' });
  const picker = labelPicker(
    'Other labels, with ; between',
    corpusLabels(() => sifting.corpus),
    known,
  );
  const pass = (verdict?: Partial<ShownLabelling>): void => {
    for (const assigned of verdict?.labels ?? [])
      if (known.every((it) => it.label !== assigned)) known.push({ label: assigned });
    const text = note.value.trim() || undefined;
    note.value = '';
    picker.reset();
    queue.pass(verdict, text);
  };
  const undo = (): void => {
    note.value = queue.undo() ?? '';
  };
  const labelName = (labelId: string): string => displayName(labelId, queue.papers[0], known);
  const choices = (): KeyChoice[] => {
    const [offer] = queue.papers;
    const back: KeyChoice[] = queue.canUndo ? [['u', 'Undo', undo]] : [];
    if (!offer) return back;
    // Keep what was already known of the paper: its imported keywords, and the labels that were rejected for it.
    const assignChoice = (key: string, ...labels: string[]): KeyChoice => [
      key,
      labels.map(labelName).join('; '),
      (): void => pass({ labels: [...offer.labels, ...labels], not: offer.not.filter((it) => !labels.includes(it)) }),
    ];
    const answers: KeyChoice[] = label
      ? [assignChoice('y', label), ['n', `not ${labelName(label)}`, (): void => pass({ not: [label] })]]
      : offer.suggested.length > 0
        ? [assignChoice('y', ...offer.suggested)]
        : [];
    // When sifting for one label, the other labels, such as "irrelevant", get digit keys only if there are few.
    const digits = keyedLabels(sifting.corpus, known).flatMap((keyedLabel, at) =>
      keyedLabel === label || (label && known.length > DIGITS) ? [] : [assignChoice(`${at + 1}`, keyedLabel)],
    );
    return [...answers, ...digits, ['s', 'Skip', (): void => pass()], ...back];
  };
  let shown: OfferedPaper | undefined;
  const draw = (): void => {
    const [offer] = queue.papers;
    if (!offer)
      fill(
        paper,
        quiet(
          queue.isLoading
            ? 'Ranking the papers…'
            : queue.error
              ? ''
              : 'No unlabelled paper is left, but for any that you skipped.',
        ),
      );
    else if (offer !== shown) {
      fill(paper, ...offeredPaperView(offer));
      if (paper.getBoundingClientRect().top < 0) paper.scrollIntoView();
    }
    if (offer !== shown || !offer) {
      fill(
        keys,
        ...choices().map(([key, text, act]) =>
          fill(button('', act, key === 'y' ? 'primary' : ''), element('kbd', {}, key.toUpperCase()), ` ${text}`),
        ),
      );
    }
    shown = offer;
    fill(progress, ...(queue.answer ? progressView(queue.answer) : []));
    fill(fault, Boolean(queue.error) && problem(queue.error));
  };
  const queue = new SiftQueue(sifting, draw);
  const onsubmit = async (event: Event): Promise<void> => {
    event.preventDefault();
    try {
      const [offer, labels] = [shown, await picker.labels()];
      // If Enter is pressed again during the lookup, the labels must not go to the next paper.
      if (offer === shown) pass({ labels });
      picker.input.blur();
    } catch (error) {
      fill(fault, problem(error));
    }
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.target === note && ['Enter', 'Escape'].includes(event.key)) note.blur();
    if (
      event.repeat ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      (event.target as Element).matches('input, select, textarea')
    )
      return;
    choices().find(([key]) => key === event.key.toLowerCase())?.[2]();
  };
  document.addEventListener('keydown', onKey, { signal });
  void queue.load();
  draw();
  const others = element(
    'form',
    { className: 'row', onsubmit },
    picker.node,
    element('button', { type: 'submit' }, 'Give'),
  );
  return element(
    'div',
    { className: 'panel columns' },
    element(
      'div',
      { className: 'main' },
      paper,
      keys,
      fault,
      element('div', { className: 'row' }, element('label', {}, 'Note', note), !label && others),
    ),
    progress,
    element('div', {}, ...downloads(sifting)),
  );
}
