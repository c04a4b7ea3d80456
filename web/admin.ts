// The admin token, and the parts of the page that need it.
import type { ResponseOf } from '../src/http/schemas.js';
import { call, Refusal, token } from './api.js';
import { byId, fill, onSubmit } from './dom.js';

/** Shows or hides what needs the token, and lists the corpora. A token is forgotten only if the service refuses it. */
export async function refreshAdmin(chosen?: string): Promise<void> {
  try {
    const { corpora } = token() ? await call<ResponseOf<'corpora'>>('GET', 'corpora') : { corpora: [] };
    fill(byId('corpora'), ...corpora.map(({ name }) => new Option(name)));
    for (const select of document.querySelectorAll<HTMLSelectElement>('[data-corpora]')) {
      const kept = chosen ?? select.value;
      fill(select, ...corpora.map(({ name, papers }) => new Option(`${name} (${papers})`, name, false, name === kept)));
    }
  } catch (error) {
    if (error instanceof Refusal && error.failure.code === 'unauthorized') sessionStorage.removeItem('token');
    throw error;
  } finally {
    for (const part of document.querySelectorAll<HTMLElement>('[data-admin]')) part.hidden = !token();
    byId('unlock').hidden = token() !== null;
  }
}

export function setUpToken(onChange: () => Promise<void>): void {
  const unlock = byId<HTMLFormElement>('unlock');
  onSubmit(unlock, async (fields) => {
    sessionStorage.setItem('token', fields.token);
    unlock.reset();
    await refreshAdmin();
    await onChange();
    return [];
  });
  byId('lock').onclick = (): Promise<void> => {
    sessionStorage.removeItem('token');
    return onChange();
  };
}
