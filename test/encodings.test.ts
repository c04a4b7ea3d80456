import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { openAnalyzer } from '../src/index.js';
import { papersift } from './support/command.js';
import { PARSING } from './support/papers.js';
import { parseLines, scratchFolder, startService } from './support/service.js';

const api = await startService();
const analyzer = await openAnalyzer();
afterAll(() => Promise.all([api.stop(), analyzer.close()]));

const title = 'Naïve Parsing of Schrödinger’s Sentences';
const text = `${title}\n\nAbstract\n${PARSING.abstract}`;
const json = JSON.stringify({ ...PARSING, title });

describe.each([
  ['UTF-8', (it) => Buffer.from(`\ufeff${it}`)],
  ['UTF-16LE', (it) => Buffer.from(`\ufeff${it}`, 'utf16le')],
  ['UTF-16BE', (it) => Buffer.from(`\ufeff${it}`, 'utf16le').swap16()],
])('%s with a byte order mark', (_, encode) => {
  it('is read by the routes as text, as JSON and as a batch', async () => {
    expect((await api.post('/segment', encode(text))).body.title).toBe(title);
    expect((await api.post('/segment', encode(json), 'application/json')).body.title).toBe(title);
    const batch = await api.post('/segment', encode(`${json}\n${json}\n`), 'application/x-ndjson');
    expect(batch.body).toMatchObject([{ title }, { title }]);
  });

  it('is read by the commands and the library', async () => {
    const file = join(scratchFolder(), 'paper.txt');
    writeFileSync(file, encode(text));
    expect(parseLines((await papersift('classify', file, '--json')).stdout)).toMatchObject([{ title }]);
    expect((await analyzer.analyze(encode(text))).title).toBe(title);
  });
});
