import { expect, it, onTestFinished } from 'vitest';
import { readImportRows } from '../../../src/runtime/corpora/import-rows.js';
import { openService } from '../../../src/runtime/service.js';
import { resolveSettings } from '../../../src/runtime/settings.js';
import { ndjson, scratchFolder } from '../../support/service.js';

it('lets other requests be answered while it checks rows that have all arrived', async () => {
  const service = await openService(resolveSettings({ dataDir: scratchFolder() }, {}), { shipped: null });
  onTestFinished(() => service.close());
  const groups = [];
  for (const title of ['Ferns that grow in caves', 'Granite under high pressure', 'Bees and their dances']) {
    const chunks = [Buffer.from(ndjson([{ title, labels: ['other'] }]))];
    for await (const rows of readImportRows([{ chunks }], service.reader, {})) if (rows.length > 0) groups.push(rows);
  }
  const events = [];
  async function* arrived() {
    for (const rows of groups) {
      events.push('rows');
      setImmediate(() => events.push('request'));
      yield rows;
    }
  }
  expect(await service.importRows('papers', arrived(), {})).toMatchObject({ added: 3 });
  expect(events).toEqual(['rows', 'request', 'rows', 'request', 'rows', 'request']);
});
