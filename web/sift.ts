// One paper at a time, with a key for each answer.
import type { ResponseOf } from '../src/http/schemas.js';
import { send } from './api.js';
import { action, button, type Child, download, element, fill, problem, quiet } from './dom.js';
import { labelPicker } from './label-picker.js';
import { corpusLabels, displayName, type KnownLabel } from './label-search.js';
import { marked } from './marks.js';
import { flush } from './outbox.js';
import { progressPlot } from './plot.js';
import { type Sifting, SiftQueue } from './sift-queue.js';
import { type Labelling, type Offer, state } from './state.js';
import { counted } from './wording.js';

type Choice = [key: string, text: string, act: () => void];

const DIGITS = 9;
const EXPORTS = [
  ['csv', 'CSV', 'csv'],
  ['ris', 'RIS', 'ris'],
  ['bibtex', 'BibTeX', 'bib'],
] as const;

/** A label keeps the digit that it first got in this browser, whatever labels come later. */
function keyedLabels(corpus: string, known: readonly KnownLabel[]): string[] {
  const keyed = state.keyedLabels(corpus);
  keyed.set([...new Set([...keyed.get(), ...known.map(({ label }) => label)])].slice(0, DIGITS));
  return keyed.get();
}

function paperOf({ id, title, abstract, authors, doi, duplicates, explanation }: Offer): Child[] {
  const facts = [
    authors.join('; '),
    doi ? `doi:${doi}` : id,
    duplicates.length > 0 && `with ${counted(duplicates.length, 'duplicate')}`,
  ];
  return [
    element('h2', { dir: 'auto' }, ...marked(title ?? 'No title', explanation)),
    quiet(facts.filter(Boolean).join(' · ')),
    abstract ? element('p', { dir: 'auto' }, ...marked(abstract, explanation)) : quiet('It has no abstract.'),
  ];
}

function progressOf({
  progress: { labelled, unlabelled, found, mayStop },
  curve,
  warnings,
}: ResponseOf<'next'>): Child[] {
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
  const buttons = EXPORTS.map(([format, name, ending]) => {
    const again = (): HTMLElement =>
      action(name, async () => {
        await flush();
        const reply = await send('GET /corpora/:name/documents', { name: corpus, query: { format, rank: label } });
        download(`${corpus}.${ending}`, await reply.blob());
        return [again()];
      });
    return again();
  });
  return [element('h3', {}, label ? 'Download, ranked' : 'Download'), element('div', { className: 'row' }, ...buttons)];
}

/** Its keys work until `signal` aborts. */
export function siftView(sifting: Sifting, given: readonly KnownLabel[], signal: AbortSignal): HTMLElement {
  const { label } = sifting;
  const known = [...given];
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
  const pass = (verdict?: Partial<Labelling>): void => {
    for (const own of verdict?.labels ?? []) if (known.every((it) => it.label !== own)) known.push({ label: own });
    const text = note.value.trim() || undefined;
    note.value = '';
    picker.reset();
    queue.pass(verdict, text);
  };
  const undo = (): void => {
    note.value = queue.undo() ?? '';
  };
  const nameOf = (own: string): string => displayName(own, queue.papers[0], known);
  const choices = (): Choice[] => {
    const [offer] = queue.papers;
    const back: Choice[] = queue.canUndo ? [['u', 'Undo', undo]] : [];
    if (!offer) return back;
    // What was known of the paper stays: the keywords that it came with, and the labels that it lacks.
    const giving = (key: string, ...labels: string[]): Choice => [
      key,
      labels.map(nameOf).join('; '),
      (): void => pass({ labels: [...offer.labels, ...labels], not: offer.not.filter((it) => !labels.includes(it)) }),
    ];
    const answers: Choice[] = label
      ? [giving('y', label), ['n', `not ${nameOf(label)}`, (): void => pass({ not: [label] })]]
      : offer.suggested.length > 0
        ? [giving('y', ...offer.suggested)]
        : [];
    // A reviewer who looks for one label gets the others only where they are few, as "irrelevant" is.
    const digits = keyedLabels(sifting.corpus, known).flatMap((own, at) =>
      own === label || (label && known.length > DIGITS) ? [] : [giving(`${at + 1}`, own)],
    );
    return [...answers, ...digits, ['s', 'Skip', (): void => pass()], ...back];
  };
  let shown: Offer | undefined;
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
      fill(paper, ...paperOf(offer));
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
    fill(progress, ...(queue.answer ? progressOf(queue.answer) : []));
    fill(fault, Boolean(queue.error) && problem(queue.error));
  };
  const queue = new SiftQueue(sifting, draw);
  const onsubmit = async (event: Event): Promise<void> => {
    event.preventDefault();
    try {
      const [offer, labels] = [shown, await picker.labels()];
      // A second Enter while the labels were looked up must not give them to the next paper.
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
