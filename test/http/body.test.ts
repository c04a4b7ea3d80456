import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { openAnalyzer } from '../../src/index.js';
import { drawArticle } from '../support/article.js';
import { papersift } from '../support/command.js';
import { INTRODUCTION, PARSING } from '../support/papers.js';
import { expectProblem, formOf, parseLines, scratchFolder, startService } from '../support/service.js';

const api = await startService();
afterAll(api.stop);

const ROWS = [
  ['Lawn', 'Rain'],
  ['A | B', '3'],
];
const jats = (title = 'Lawns', text = 'Lawns are dry.') =>
  Buffer.from(`<article><front><article-meta><title-group><article-title>${title}</article-title></title-group></article-meta></front>
  <body><sec><title>Aims</title><p>${text}</p><table-wrap><table><tr><th>Lawn</th><th>Rain</th></tr><tr><td>A | B</td><td>3</td></tr></table></table-wrap></sec></body></article>`);
const BLOCKS = [
  { type: 'heading', text: 'Aims', section: 0, boxes: [] },
  { type: 'paragraph', text: 'Lawns are dry.', section: 0, boxes: [] },
  { type: 'table', text: 'Lawn\tRain\nA | B\t3', section: 0, boxes: [], table: 0 },
];
const SECTION = '## Aims\n\nLawns are dry.\n\n| Lawn | Rain |\n| --- | --- |\n| A \\| B | 3 |';

describe('answers', () => {
  it.each([
    ['/classify', []],
    ['/segment', ['tables']],
    ['/classify?full=true', ['tables']],
    ['/segment?blocks=true', ['tables', 'blocks', 'pageSizes']],
    ['/classify?blocks=true', ['tables', 'blocks', 'pageSizes']],
  ])('to %s have %j', async (path, fields) => {
    const { body } = await api.post(path, jats());
    const all = { tables: [expect.objectContaining({ rows: ROWS, headerRows: 1 })], blocks: BLOCKS, pageSizes: [] };
    for (const [field, value] of Object.entries(all))
      expect(body[field]).toEqual(fields.includes(field) ? value : undefined);
  });

  it('have blocks in a bulk job, the library and the command', async () => {
    const job = await api.admin('POST', '/jobs/classify?blocks=true', formOf(['file', jats(), 'a.xml']));
    await api.finished(job.body.id);
    const analyzer = await openAnalyzer();
    const answers = [
      ...(await api.admin('GET', `/jobs/${job.body.id}/results`)).body,
      await analyzer.analyze(jats(), { blocks: true }).finally(analyzer.close),
      ...parseLines((await papersift('classify', folderWith({ 'a.xml': jats() }), '--blocks', '--json')).stdout),
    ];
    expect(answers.map(({ blocks }) => blocks)).toEqual([BLOCKS, BLOCKS, BLOCKS]);
  });
});

describe('?format=', () => {
  it('markdown has the record and then the paper', async () => {
    const { headers, body } = await api.post('/segment?format=markdown&id=7', jats());
    expect(headers.get('content-type')).toBe('text/markdown; charset=utf-8');
    expect(body).toBe(`---\nid: "7"\ntitle: "Lawns"\n---\n\n# Lawns\n\n${SECTION}\n`);
  });

  it("markdown and chunks hold a PDF's text", async () => {
    const pdf = await drawArticle();
    const [, record, text] = (await api.post('/classify?format=markdown', pdf)).body.split('---\n');
    expect(parse(record)).toMatchObject({ ...PARSING, labels: expect.arrayContaining(['cs.CL']) });
    expect(text).toContain(`## 1 Introduction\n\n${INTRODUCTION}`);
    const { chunks } = (await api.post('/segment?format=chunks', pdf)).body;
    expect(chunks[1]).toMatchObject({ headings: ['1 Introduction'], pages: [1], references: [0, 1, 2] });
    expect(chunks[1].boxes[0]).toMatchObject({ page: 1, x: expect.closeTo(72, -0.5) });
  });

  it('chunks keep to chunkChars, also in a worker', async () => {
    const long = jats('Lawns', 'The lawn is dry. '.repeat(2000));
    const longest = async (query) =>
      Math.max(...(await api.post(`/segment?format=chunks${query}`, long)).body.chunks.map(({ text }) => text.length));
    expect([await longest(''), await longest('&chunkChars=300')]).toEqual([
      expect.closeTo(1990, -1.3),
      expect.closeTo(290, -1.3),
    ]);
  });

  it('is refused where it cannot apply', async () => {
    expectProblem(
      await api.post('/segment?format=chunks&chunkChars=5', jats()),
      400,
      'invalid_request',
      /200.*option: chunkChars/,
    );
    expectProblem(await api.post('/references?format=markdown', ['Doe J.']), 400, 'invalid_request', /one of.*tei\./);
  });
});

function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
const titlesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder).map((name) => [name, /^# (.*)/m.exec(readFileSync(join(folder, name), 'utf8'))?.[1]]),
  );

describe('classify --out', () => {
  it('gives each paper a file of its own, goes on past a bad one, and can be run again', async () => {
    const rows = '{"title": "Row one"}\n{"title": "Row two"}\n';
    const folder = folderWith({ 'a.xml': jats('One'), 'b.pdf': '%PDF-1.4', 'c/A.nxml': jats('Two'), 'd.ndjson': rows });
    for (let run = 0; run < 2; run++) {
      const { code, stdout, stderr } = await papersift(
        'classify',
        folder,
        '--format',
        'markdown',
        '--out',
        join(folder, 'out'),
      );
      expect([code, stdout, stderr]).toEqual([
        1,
        expect.stringMatching(/A\.nxml -> .*A-2\.md/),
        expect.stringMatching(/b\.pdf: pdf_damaged/),
      ]);
      expect(titlesIn(join(folder, 'out'))).toEqual({
        'a.md': 'One',
        'A-2.md': 'Two',
        'd-1.md': 'Row one',
        'd-2.md': 'Row two',
      });
    }
  });

  it('never replaces an input', async () => {
    const text = `# ${PARSING.title}\n\n${INTRODUCTION}`;
    const folder = folderWith({ 'a.md': text });
    await papersift('classify', folder, '--format', 'markdown', '--out', folder);
    expect([readFileSync(join(folder, 'a.md'), 'utf8'), readdirSync(folder).sort()]).toEqual([
      text,
      ['a-2.md', 'a.md'],
    ]);
  });

  it('writes chunks to files, or as a line for each paper', async () => {
    const [folder, out] = [folderWith({ 'a.xml': jats(), 'b.xml': jats() }), scratchFolder()];
    const chunks = [{ text: `# Lawns\n\n${SECTION}`, headings: ['Aims'], pages: [], boxes: [], references: [] }];
    await papersift('classify', folder, '--format', 'chunks', '--out', out);
    expect(JSON.parse(readFileSync(join(out, 'b.chunks.json'), 'utf8')).chunks).toEqual(chunks);
    expect(parseLines((await papersift('classify', folder, '--format', 'chunks')).stdout)).toMatchObject([
      { file: join(folder, 'a.xml'), chunks },
      { file: join(folder, 'b.xml'), chunks },
    ]);
  });

  it.each([
    [['--format', 'markdown'], /holds one paper.*--out/],
    [['--format', 'ris', '--out', 'unused'], /only as markdown, chunks or tei/],
    [['--format', 'chunks', '--chunk-chars', 'many'], /integer.*--chunk-chars/],
  ])('names what is wrong with %j', async (flags, cause) => {
    const result = await papersift('classify', folderWith({ 'a.xml': jats(), 'b.xml': jats() }), ...flags);
    expect(result).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(cause) });
  });
});
