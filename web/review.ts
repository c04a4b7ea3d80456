import { call } from './api.js';
import { doubtsView, papersView } from './browse.js';
import { byId, control, element, fieldsOf, fill, problem, quiet } from './dom.js';
import { historyView } from './history.js';
import { corpusLabels, findMeant, type KnownLabel, suggestionsFor } from './label-search.js';
import { flush } from './outbox.js';
import { siftView } from './sift.js';
import { state } from './state.js';

type Options = Record<string, string | undefined>;

const VIEWS = { sift: 'Sift', papers: 'Papers', doubts: 'Doubts', history: 'History' };

let showing = new AbortController();
let view = 'sift';

function addressOf(options: Options): string {
  return `#review?${new URLSearchParams(Object.entries(options).flatMap(([name, value]) => (value ? [[name, value]] : [])))}`;
}

async function viewOf({ corpus = '', label, q, started }: Options, signal: AbortSignal): Promise<HTMLElement> {
  if (!corpus)
    return quiet(
      'There is no corpus yet. ',
      element('a', { href: '#train' }, 'Import papers'),
      ' first. They need no labels.',
    );
  const { scheme, labelCounts } = await call('GET /corpora/:name', { name: corpus });
  const known: KnownLabel[] = scheme?.labels ?? Object.keys(labelCounts).map((own) => ({ label: own }));
  // A list must show the decisions that were made a moment ago.
  if (view !== 'sift') await flush();
  if (view === 'papers') return papersView(corpus, known);
  if (view === 'doubts') return doubtsView(corpus, known);
  if (view === 'history') return historyView(corpus);
  if (!started)
    return quiet(
      'Name the label to look for, such as "relevant", and press Start. With no label you get the papers that would teach a model most.',
    );
  const named = label
    ? await findMeant(
        label,
        corpusLabels(() => corpus),
      )
    : undefined;
  if (named && known.every((it) => it.label !== named.label)) known.push(named);
  return siftView({ corpus, label: label && (named?.label ?? label), q }, known, signal);
}

/** With no options the tab is out of sight, and its keys stop working. */
export async function showReview(given: Options | undefined): Promise<void> {
  showing.abort();
  showing = new AbortController();
  const { signal } = showing;
  void flush();
  fill(byId('view'));
  if (!given || !state.token.get()) return;
  const options = given.corpus ? given : state.review.get();
  if (options.corpus) control('review', 'corpus').value = options.corpus;
  for (const name of ['label', 'q']) control('review', name).value = options[name] ?? '';
  const chosen = { ...options, corpus: control('review', 'corpus').value };
  state.review.set(chosen);
  view = options.view ?? 'sift';
  for (const part of document.querySelectorAll<HTMLElement>('[data-view]')) part.hidden = part.dataset.view !== view;
  const links = Object.entries(VIEWS).map(([name, text]) =>
    element('a', { href: addressOf({ ...chosen, view: name }), ariaCurrent: name === view ? 'page' : null }, text),
  );
  fill(byId('views'), ...links);
  const shown = await viewOf(chosen, signal).catch(problem);
  if (!signal.aborted) fill(byId('view'), shown);
}

export function setUpReview(showAgain: () => Promise<void>): void {
  const form = byId<HTMLFormElement>('review');
  fill(
    byId('corpus-labels'),
    suggestionsFor(
      control('review', 'label'),
      corpusLabels(() => control('review', 'corpus').value),
    ),
  );
  const go = (options: Options): void => {
    // The keys decide only while no field has the focus.
    (document.activeElement as HTMLElement).blur();
    if (location.hash === addressOf(options)) void showAgain();
    else location.hash = addressOf(options);
  };
  form.onsubmit = (event): void => {
    event.preventDefault();
    go({ ...fieldsOf(form), started: 'true' });
  };
  control('review', 'corpus').onchange = (): void => go({ corpus: fieldsOf(form).corpus, view });
}
