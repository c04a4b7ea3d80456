// The admin token, and the parts of the page that need it.
import type { ResponseBody } from '../src/http/schemas.js';
import { call, isRefusal } from './api.js';
import { byId, confirmed, element, fill, onSubmit, quiet } from './dom.js';
import { state } from './state.js';
import { counted } from './wording.js';

function corpusItem({ name, papers }: ResponseBody<'corpora'>['corpora'][number]): HTMLElement {
  const question = async (): Promise<string> => {
    const size = (await call('GET /corpora/:name', { name })).papers;
    return `Remove ${name} for good, with its ${counted(size, 'paper')} and all decisions? Its models stay.`;
  };
  const remove = confirmed('Remove', question, async () => {
    await call('DELETE /corpora/:name', { name });
    state.sifted(name).set([]);
    state.keyedLabels(name).set([]);
    await refreshAdmin();
    return [];
  });
  return element(
    'div',
    { className: 'listed row' },
    element('a', { href: `#review?corpus=${name}` }, name),
    element('span', { className: 'quiet' }, counted(papers, 'paper')),
    remove,
  );
}

/**
 * Shows or hides the parts of the page that need the token, and lists the corpora with `chosen` selected. The token is
 * forgotten only if the service rejects it.
 */
export async function refreshAdmin(chosen?: string): Promise<void> {
  try {
    const { corpora } = state.token.get() ? await call('GET /corpora', {}) : { corpora: [] };
    fill(byId('corpora'), ...corpora.map(({ name }) => new Option(name)));
    fill(byId('corpus-list'), corpora.length === 0 && quiet('None yet.'), ...corpora.map(corpusItem));
    for (const select of document.querySelectorAll<HTMLSelectElement>('[data-corpora]')) {
      const kept = chosen ?? select.value;
      fill(select, ...corpora.map(({ name, papers }) => new Option(`${name} (${papers})`, name, false, name === kept)));
    }
  } catch (error) {
    if (isRefusal(error, 'unauthorized')) state.token.set(null);
    throw error;
  } finally {
    for (const part of document.querySelectorAll<HTMLElement>('[data-admin]')) part.hidden = !state.token.get();
    byId('unlock').hidden = state.token.get() !== null;
  }
}

export function setUpToken(onChange: () => Promise<void>): void {
  const unlock = byId<HTMLFormElement>('unlock');
  onSubmit(unlock, async (fields) => {
    state.token.set(fields.token);
    unlock.reset();
    await refreshAdmin();
    await onChange();
    return [];
  });
  byId('lock').onclick = (): Promise<void> => {
    state.token.set(null);
    return onChange();
  };
}
