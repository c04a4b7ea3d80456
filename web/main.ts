import { refreshAdmin, setUpToken } from './admin.js';
import { call } from './api.js';
import { showCard } from './card.js';
import { byId, element, fill, problem } from './dom.js';
import { setUpImporting } from './import.js';
import { setUpReading, showReading } from './read.js';
import { setUpReview, showReview } from './review.js';
import { setUpSorting, showSorting } from './sort.js';
import { setUpTraining, showTraining } from './train.js';

/** The models that are always consulted for a verdict, and so are not offered as category models. */
const VERDICT_MODELS = ['is-cs', 'research-paper'];

async function listModels(shown: string): Promise<void> {
  const names = (await call('GET /models', {})).models.map(({ name }) => name);
  fill(
    byId('model-list'),
    ...names.map((name) =>
      element('a', { href: `#models/${name}`, ariaCurrent: name === shown ? 'page' : null }, name),
    ),
  );
  const select = byId<HTMLSelectElement>('categories');
  const { value } = select;
  fill(
    select,
    select.options[0],
    ...names
      .filter((name) => !VERDICT_MODELS.includes(name))
      .map((name) => new Option(name, name, false, name === value)),
  );
}

async function route(): Promise<void> {
  const [path, query] = location.hash.slice(1).split('?');
  const [named, model = 'is-cs'] = path.split('/');
  const page = ['sort', 'models', 'review', 'train'].includes(named) ? named : 'read';
  for (const part of document.querySelectorAll<HTMLElement>('[data-page]'))
    part.hidden = !part.dataset.page?.includes(page);
  for (const link of document.querySelectorAll<HTMLAnchorElement>('header a'))
    link.ariaCurrent = link.hash === `#${page}` ? 'page' : null;
  document.querySelector('main > .problem')?.remove();
  const options = Object.fromEntries(new URLSearchParams(query));
  try {
    await Promise.all([listModels(model), refreshAdmin(), page === 'models' && showCard(model)]);
  } catch (error) {
    document.querySelector('main')?.prepend(problem(error));
  }
  if (page === 'read') showReading(path.split('/')[1]);
  showTraining(page === 'train' ? options : undefined);
  await Promise.all([showReview(page === 'review' ? options : undefined), page === 'sort' && showSorting()]);
}

setUpReading();
setUpToken(route);
setUpImporting();
setUpTraining();
setUpSorting();
setUpReview(route);
addEventListener('hashchange', route);
await route();
