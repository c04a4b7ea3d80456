import { afterAll } from 'vitest';
import { startService } from './service.js';

/** A service, and `load`, which imports a body into a new corpus and gives the report with the stored records. */
export async function startImporting(settings = {}, options = { shipped: null }) {
  const api = await startService(settings, options);
  afterAll(api.stop);
  let corpora = 0;
  async function load(body, query = '', type = undefined) {
    const path = `/corpora/c${corpora++}/documents`;
    const reply = await api.admin('POST', `${path}?${query}`, body, type && { 'content-type': type });
    return { ...reply, path, records: (await api.admin('GET', path)).body };
  }
  return { api, load };
}
