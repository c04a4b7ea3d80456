import { expect, it } from 'vitest';
import { resolveSettings } from '../../src/runtime/settings.js';

it('takes a setting from a flag, then its variable, then PORT, and names a bad one', () => {
  const port = (given, env) => resolveSettings(given, env).port;
  expect([
    port({ port: '1' }, { PAPERSIFT_PORT: '2' }),
    port({}, { PAPERSIFT_PORT: '2', PORT: '3' }),
    port({}, { PORT: '3' }),
    port({}, {}),
  ]).toEqual([1, 2, 3, 3000]);
  expect(resolveSettings({}, { XDG_DATA_HOME: '/data', PAPERSIFT_MAX_PDF_BYTES: '5' })).toMatchObject({
    dataDir: '/data/papersift',
    maxPdfBytes: 5,
  });
  expect(() => resolveSettings({ workers: 'many' }, {})).toThrow(/"workers".*integer/);
});

it.each(['example.org', 'https://example.org/', 'https://*.example.org'])('refuses the setting %s', (cors) => {
  expect(() => resolveSettings({}, { PAPERSIFT_CORS: cors })).toThrow(/"cors".*no path, as in https:\/\/example\.org/);
});
