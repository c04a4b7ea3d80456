import { call } from './api.js';
import { doubtsView, papersView } from './browse.js';
import { byId, control, element, fill, problem, quiet, readFormFields } from './dom.js';
import { historyView } from './history.js';
import { corpusLabels, type KnownLabel, searchTypedLabel, suggestionsFor } from './label-search.js';
import { flush } from './outbox.js';
import { siftView } from './sift.js';
import { state } from './state.js';

type Options = Record<string, string | undefined>;

const VIEWS = { sift: 'Sift', papers: 'Papers', doubts: 'Doubts', history: 'History' };

let showing = new AbortController();
let view = 'sift';

function reviewHash(options: Options): string {
  return `#review?${new URLSearchParams(Object.entries(options).flatMap(([name, value]) => (value ? [[name, value]] : [])))}`;
}

async function buildView({ corpus = '', label, q, started }: Options, signal: AbortSignal): Promise<HTMLElement> {
  if (!corpus)
    return quiet(
      'There is no corpus yet. ',
      element('a', { href: '#train' }, 'Import papers'),
      ' first. They need no labels.',
    );
  const { scheme, labelCounts } = await call('GET /corpora/:name', { name: corpus });
  const known: KnownLabel[] = scheme?.labels ?? Object.keys(labelCounts).map((usedLabel) => ({ label: usedLabel }));
  // Send waiting decisions first, so that the list shows them.
  if (view !== 'sift') await flush();
  if (view === 'papers') return papersView(corpus, known);
  if (view === 'doubts') return doubtsView(corpus, known);
  if (view === 'history') return historyView(corpus);
  if (!started)
    return quiet(
      'Name the label to look for, such as "relevant", and press Start. With no label you get the papers that would teach a model most.',
    );
  const named = label
    ? await searchTypedLabel(
        label,
        corpusLabels(() => corpus),
      )
    : undefined;
  if (named && known.every((it) => it.label !== named.label)) known.push(named);
  return siftView({ corpus, label: label && (named?.label ?? label), q }, known, signal);
}

/** Shows the Review tab. Called with no options when the tab is hidden, which turns off its keyboard shortcuts. */
export async function showReview(urlOptions: Options | undefined): Promise<void> {
  showing.abort();
  showing = new AbortController();
  const { signal } = showing;
  void flush();
  fill(byId('view'));
  if (!urlOptions || !state.token.get()) return;
  const options = urlOptions.corpus ? urlOptions : state.review.get();
  if (options.corpus) control('review', 'corpus').value = options.corpus;
  for (const name of ['label', 'q']) control('review', name).value = options[name] ?? '';
  const chosen = { ...options, corpus: control('review', 'corpus').value };
  state.review.set(chosen);
  view = options.view ?? 'sift';
  for (const part of document.querySelectorAll<HTMLElement>('[data-view]')) part.hidden = part.dataset.view !== view;
  const links = Object.entries(VIEWS).map(([name, text]) =>
    element('a', { href: reviewHash({ ...chosen, view: name }), ariaCurrent: name === view ? 'page' : null }, text),
  );
  fill(byId('views'), ...links);
  const shown = await buildView(chosen, signal).catch(problem);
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
    // The keyboard shortcuts work only while no field has the focus.
    (document.activeElement as HTMLElement).blur();
    if (location.hash === reviewHash(options)) void showAgain();
    else location.hash = reviewHash(options);
  };
  form.onsubmit = (event): void => {
    event.preventDefault();
    go({ ...readFormFields(form), started: 'true' });
  };
  control('review', 'corpus').onchange = (): void => go({ corpus: readFormFields(form).corpus, view });
}
