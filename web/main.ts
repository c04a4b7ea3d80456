// Shows the page that the address names.
import type { ResponseOf } from '../src/http/schemas.js';
import { call } from './api.js';
import { showCard } from './card.js';
import { byId, element, fill, problem } from './dom.js';
import { setUpReading } from './read.js';
import { refreshAdmin, setUpTraining } from './train.js';

const OWN_VERDICTS = ['is-cs', 'research-paper'];

async function listModels(shown: string): Promise<void> {
  const names = (await call<ResponseOf<'models'>>('GET', 'models')).models.map(({ name }) => name);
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
      .filter((name) => !OWN_VERDICTS.includes(name))
      .map((name) => new Option(name, name, false, name === value)),
  );
}

async function route(): Promise<void> {
  const [named, model = 'is-cs'] = location.hash.slice(1).split('/');
  const page = ['models', 'train'].includes(named) ? named : 'read';
  for (const part of document.querySelectorAll<HTMLElement>('[data-page]')) part.hidden = part.dataset.page !== page;
  for (const link of document.querySelectorAll<HTMLAnchorElement>('header a'))
    link.ariaCurrent = link.hash === `#${page}` ? 'page' : null;
  document.querySelector('main > .problem')?.remove();
  await Promise.all([listModels(model), refreshAdmin(), page === 'models' && showCard(model)]).catch((error) =>
    document.querySelector('main')?.prepend(problem(error)),
  );
}

setUpReading();
setUpTraining();
addEventListener('hashchange', route);
await route();
