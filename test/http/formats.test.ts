import { afterAll, describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { openAnalyzer } from '../../src/index.js';
import { drawArticle, SHORT_SECTION, shortJats } from '../support/article.js';
import { papersift } from '../support/command.js';
import { INTRODUCTION, PARSING } from '../support/papers.js';
import { expectProblem, folderWith, makeForm, parseLines, spyOnChildTasks, startService } from '../support/service.js';

const api = await startService();
afterAll(api.stop);

const ROWS = [
  ['Lawn', 'Rain'],
  ['A | B', '3'],
];
const BLOCKS = [
  { type: 'heading', text: 'Aims', section: 0, boxes: [] },
  { type: 'paragraph', text: 'Lawns are dry.', section: 0, boxes: [] },
  { type: 'table', text: 'Lawn\tRain\nA | B\t3', section: 0, boxes: [], table: 0 },
];

describe('answers', () => {
  it.each([
    ['/classify', []],
    ['/segment', ['tables']],
    ['/classify?full=true', ['tables']],
    ['/segment?blocks=true', ['tables', 'blocks', 'pageSizes']],
    ['/classify?blocks=true', ['tables', 'blocks', 'pageSizes']],
  ])('to %s have %j', async (path, fields) => {
    const { body } = await api.post(path, shortJats());
    const all = { tables: [expect.objectContaining({ rows: ROWS, headerRows: 1 })], blocks: BLOCKS, pageSizes: [] };
    for (const [field, value] of Object.entries(all))
      expect(body[field]).toEqual(fields.includes(field) ? value : undefined);
  });

  it('have blocks in a bulk job, the library and the command', async () => {
    const job = await api.admin('POST', '/jobs/classify?blocks=true', makeForm(['file', shortJats(), 'a.xml']));
    await api.finished(job.body.id);
    const analyzer = await openAnalyzer();
    const answers = [
      ...(await api.admin('GET', `/jobs/${job.body.id}/results`)).body,
      await analyzer.analyze(shortJats(), { blocks: true }).finally(analyzer.close),
      ...parseLines((await papersift('classify', folderWith({ 'a.xml': shortJats() }), '--blocks', '--json')).stdout),
    ];
    expect(answers.map(({ blocks }) => blocks)).toEqual([BLOCKS, BLOCKS, BLOCKS]);
  });
});

describe('?format=', () => {
  it('markdown has the record and then the paper', async () => {
    const { headers, body } = await api.post('/segment?format=markdown&id=7', shortJats());
    expect(headers.get('content-type')).toBe('text/markdown; charset=utf-8');
    expect(body).toBe(`---\nid: "7"\ntitle: "Lawns"\n---\n\n# Lawns\n\n${SHORT_SECTION}\n`);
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
    const long = shortJats('Lawns', 'The lawn is dry. '.repeat(2000));
    const longest = async (query) =>
      Math.max(...(await api.post(`/segment?format=chunks${query}`, long)).body.chunks.map(({ text }) => text.length));
    const childTasks = spyOnChildTasks();
    // A chunk falls short of the limit by less than one more sentence.
    expect(await longest('')).toSatisfy((length) => length > 1980 && length <= 2000);
    expect(await longest('&chunkChars=300')).toSatisfy((length) => length > 280 && length <= 300);
    expect(childTasks).toHaveBeenCalled();
  });

  it('is refused where it cannot apply', async () => {
    expectProblem(
      await api.post('/segment?format=chunks&chunkChars=5', shortJats()),
      400,
      'invalid_request',
      /200.*option: chunkChars/,
    );
    expectProblem(await api.post('/references?format=markdown', ['Doe J.']), 400, 'invalid_request', /one of.*tei\./);
  });
});
