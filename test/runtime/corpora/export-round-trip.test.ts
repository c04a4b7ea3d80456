// Importing an export again: unedited, edited by two people, or rewritten by a spreadsheet.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { packagePath } from '../../../src/runtime/package-files.js';
import { lacks } from '../../support/command.js';
import { ndjson, scratchFolder, startService, warningCodes } from '../../support/service.js';

const api = await startService({}, { shipped: null });
afterAll(api.stop);

const FORMATS = ['ndjson', 'csv', 'ris', 'bibtex'];
let count = 0;

async function createCorpus(body, query = 'unlabelled=true') {
  const name = `c${count++}`;
  const corpus = {
    name,
    send: async (text, options = '') => (await api.admin('POST', `/corpora/${name}/documents?${options}`, text)).body,
    records: async () => (await api.admin('GET', `/corpora/${name}/documents`)).body,
    exported: (format) => api.exported(name, `format=${format}`),
    decide: async (...decisions) => (await api.decide(name, ...decisions)).body.decisions,
    undo: (what) => api.admin('DELETE', `/corpora/${name}/${what}`),
  };
  return { ...corpus, report: await corpus.send(Array.isArray(body) ? ndjson(body) : body, query) };
}

/** Edits a CSV export as a table of objects. */
function edited(csv, edit) {
  const rows = parse(csv, { columns: true, bom: true });
  return stringify(edit(rows) ?? rows, { header: true });
}

const AWKWARD = [
  ...[
    'C:\\papers\\a.pdf',
    'C:\\_dir\\',
    "'=1+1",
    "''-2",
    '=SUM(A1)',
    '\tx',
    '@a',
    '+1',
    '＝x',
    'NA',
    'null',
    '0012',
    '1-2',
  ],
  ...[
    '{',
    '}',
    '\\',
    '\\}',
    '$x^2$',
    '50% & #1_~',
    '--',
    "''",
    '``',
    '"',
    ',',
    ';',
    '; ',
    '||',
    ' and ',
    'others',
    '[1]',
  ],
  ...[
    '\n',
    '\r\n',
    '\n\n',
    'a,b,c,d,e,f,g\n',
    '\n@misc{x,\ntitle={y}}\n',
    '\nER  - \nTY  - JOUR\n',
    'year: 1999',
    '<i>x</i>',
    '&amp;',
  ],
  ...[
    'http://example.org/~a_b%20c',
    '© 2020 Example Press.',
    'é',
    'e\u0301',
    '10⁶',
    'ﬁ',
    '東京',
    '😀',
    '\u00a0',
    '\u200b',
    '\ufeff',
    '\0',
    ' ',
    'Title',
    'HIV',
  ],
];
const text = fc
  .array(fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ maxLength: 3 })), { maxLength: 4 })
  .map((pieces) => pieces.join(''));
const NAMES =
  'url file doi note Note rank score year Year pages journal keywords KW TY U2 U5 N1 AD PY T1 ID ER TI author crossref summary subject text papersiftNote'.split(
    ' ',
  );
const value = fc.oneof(
  { arbitrary: text, weight: 5 },
  fc.integer(),
  fc.boolean(),
  fc.array(text, { maxLength: 2 }),
  fc.record({ a: text }),
);
const paper = fc.record({
  id: text,
  title: text,
  abstract: text,
  authors: fc.array(text, { maxLength: 3 }),
  labels: fc.array(text, { maxLength: 3 }),
  others: fc.dictionary(fc.oneof({ arbitrary: fc.constantFrom(...NAMES), weight: 4 }, text), value, {
    maxKeys: 6,
    noNullPrototype: true,
  }),
  decision: fc.option(
    fc.oneof(
      fc.record({ labels: fc.array(text, { maxLength: 2 }), note: text }),
      fc.record({ not: fc.tuple(text.map((it) => `n${it}`)) }),
    ),
  ),
});

describe.each(FORMATS)('an export as %s', (format) => {
  it('changes nothing when it is imported, whatever the fields hold', () =>
    fc.assert(
      fc.asyncProperty(fc.array(paper, { minLength: 1, maxLength: 4 }), async (papers) => {
        const records = papers.map(({ others, decision: _, id, title, ...parts }, at) => ({
          ...others,
          text: undefined,
          ...parts,
          id: `${id}p${at}`,
          title: `${title} paper ${at}`,
        }));
        const corpus = await createCorpus(records);
        expect(corpus.report.added).toBe(papers.length);
        const undecided = await corpus.records();
        const decisions = papers.flatMap(({ decision }, at) => (decision ? { ...decision, id: records[at].id } : []));
        const stored = decisions.length > 0 ? await corpus.decide(...decisions) : [];
        const [before, file] = [await corpus.records(), await corpus.exported(format)];
        expect(await corpus.send(file)).toMatchObject({
          added: 0,
          updated: papers.length,
          relabelled: 0,
          skipped: 0,
          warnings: [],
        });
        expect(await corpus.records()).toEqual(before);

        const elsewhere = await createCorpus(file, '');
        const listLabels = (all) =>
          all.map(({ labels, papersiftNot }) => JSON.stringify([labels, papersiftNot])).sort();
        expect(listLabels(await elsewhere.records())).toEqual(listLabels(before));

        for (const { decisionId } of stored) await corpus.undo(`decisions/${decisionId}`);
        expect(await corpus.records()).toEqual(undecided);
      }),
      { numRuns: Number(process.env.RUNS ?? 40) },
    ));

  const PAPERS = [
    { id: 'a', title: 'Finches of the north', abstract: 'Birds sing.', year: 2001, labels: ['birds'] },
    { id: 'b', title: 'Granite under pressure', abstract: 'Rocks crack.', year: 2002, labels: ['rocks'] },
  ];

  it("keeps both of two people's edits, and names the paper where they clash", async () => {
    const corpus = await createCorpus(PAPERS);
    const file = await corpus.exported(format);
    expect(await corpus.send(file.replace('birds', 'songbirds').replace('Rocks crack', 'Rocks break'))).toMatchObject({
      relabelled: 1,
      warnings: [],
    });
    const second = await corpus.send(
      file
        .replace('rocks', 'stones')
        .replace(/\b2001\b/, '1999')
        .replace('Rocks crack', 'Rocks melt'),
    );
    expect(second.warnings).toEqual([
      { code: 'edit_conflict', message: expect.stringMatching(/"b", "Granite under pressure".*abstract/) },
    ]);
    expect(await corpus.records()).toEqual([
      { ...PAPERS[0], year: 1999, labels: ['songbirds'] },
      { ...PAPERS[1], abstract: 'Rocks break.', labels: ['stones'] },
    ]);
  });

  it('takes an emptied cell for a change', async () => {
    const corpus = await createCorpus(PAPERS);
    const file = (await corpus.exported(format))
      .replace(format === 'ndjson' ? '"birds"' : 'birds', '')
      .replace('Rocks crack.', '');
    expect((await corpus.send(file)).relabelled).toBe(1);
    expect(await corpus.records()).toEqual([
      { ...PAPERS[0], labels: [] },
      { ...PAPERS[1], abstract: undefined },
    ]);
  });

  it('does not bring back a paper that was deleted since, and says so', async () => {
    const corpus = await createCorpus(PAPERS);
    const file = await corpus.exported(format);
    await corpus.undo('documents?id=a');
    expect(await corpus.send(file)).toMatchObject({
      added: 0,
      problems: [{ reason: expect.stringContaining('"a" has been removed') }],
    });
  });

  it('brings another corpus up to date, as any file does', async () => {
    const [source, copy] = [await createCorpus(PAPERS), await createCorpus(PAPERS)];
    await source.decide({ id: 'a', labels: ['songbirds'] });
    expect(await copy.send(await source.exported(format))).toMatchObject({ added: 0, relabelled: 1 });
    expect(await copy.records()).toEqual(await source.records());
  });

  it('of 0.2.0 is read whole, and changes nothing in a corpus that has its papers', async () => {
    const ending = format === 'bibtex' ? 'bib' : format;
    const old = (kind) => readFileSync(packagePath(`test/frozen/0.2.0/export.${kind}`));
    // That export did not tell a paper's own keywords from its labels.
    const essence = (records) =>
      records.map(({ id, title, abstract, labels }) => ({ id, title, abstract, labels: id !== '0704.0001' && labels }));
    const [corpus, fresh] = [await createCorpus(old('ndjson'), ''), await createCorpus(old(ending), '')];
    const before = essence(await corpus.records());
    expect([before.length, essence(await fresh.records())]).toEqual([5, before]);
    expect(await corpus.send(old(ending))).toMatchObject({ added: 0, relabelled: 0, skipped: 0 });
  });
});

it('finds a paper whose id a spreadsheet changed, and keeps the cells that it rewrote', async () => {
  const paper = {
    id: '0704.0010',
    title: 'Finches',
    arxiv: '0704.0010',
    issue: '1-2',
    eid: '85012345678901',
    date: '2020-01-05',
    open: true,
    share: '50%',
    time: '14:30',
    labels: ['004.10'],
  };
  const corpus = await createCorpus([paper, { id: '704.001', title: 'Granite', labels: ['rocks'] }]);
  const excel = {
    id: '704.001',
    arxiv: '704.001',
    issue: '02-Jan',
    eid: '8.50123E+13',
    date: '1/5/2020',
    open: 'TRUE',
    share: '0.5',
    time: '02:30:00 PM',
    labels: '4.1',
  };
  const report = await corpus.send(
    edited(await corpus.exported('csv'), (rows) => void Object.assign(rows[0], excel, { title: 'Finches!' })),
  );
  expect([report.added, warningCodes(report)]).toEqual([0, ['cells_rewritten']]);
  expect((await corpus.records())[0]).toEqual({ ...paper, title: 'Finches!' });
});

it('takes a copied row for a new paper, and refuses marks that were sorted apart from their rows', async () => {
  const corpus = await createCorpus([
    { id: 'a', title: 'Finches of the north' },
    { id: 'b', title: 'Granite under pressure' },
  ]);
  const file = await corpus.exported('csv');
  expect((await corpus.send(edited(file, (rows) => [{ ...rows[0], id: 'c', title: 'Ferns in caves' }]))).added).toBe(1);
  const mixed = await corpus.send(edited(file, ([a, b]) => [{ ...a, papersiftState: b.papersiftState }, b]));
  expect(mixed.problems).toMatchObject([{ line: 2, reason: expect.stringContaining('sorting only some columns') }]);
  expect((await corpus.records()).map(({ title }) => title)).toEqual([
    'Finches of the north',
    'Granite under pressure',
    'Ferns in caves',
  ]);
});

it('takes labels from a column that was added to an export, and leaves a column that was deleted', async () => {
  const corpus = await createCorpus([{ id: 'a', title: 'Finches', abstract: 'Birds sing.', labels: ['x'] }]);
  await corpus.send(
    edited(await corpus.exported('csv'), (rows) =>
      rows.map(({ abstract: _, ...row }) => ({ ...row, verdict: 'keep' })),
    ),
    'labelField=verdict',
  );
  expect(await corpus.records()).toMatchObject([{ abstract: 'Birds sing.', labels: ['keep'] }]);
});

it("gives back a RIS record's own U2 and its repeated lines, beside the note of its decision", async () => {
  const recordLines = [
    'AD  - First Institute; North Wing',
    'AD  - Second Institute',
    'N1  - Cited By: 3',
    'N1  - Export Date: 1 May',
    'U2  - PMC123',
  ];
  const corpus = await createCorpus(
    ['TY  - JOUR', 'ID  - a', 'TI  - Finches', ...recordLines, 'KW  - birds', 'ER  - '].join('\n'),
  );
  await corpus.decide({ id: 'a', labels: ['keep'], note: 'Read it.' });
  const lines = (await corpus.exported('ris')).split('\r\n');
  expect(lines).toEqual(
    expect.arrayContaining([...recordLines, 'KW  - birds', 'KW  - keep', 'N1  - papersiftNote: Read it.']),
  );
});

it('lets no field of a BibTeX export begin another entry', async () => {
  const corpus = await createCorpus([
    { id: 'a', title: 'Finches', url: 'http://example.org/}}\n\n@misc{other,\n title={Other}}' },
  ]);
  expect((await corpus.exported('bibtex')).match(/^\s*@/gm)).toHaveLength(1);
});

it.skipIf(lacks('bibtex'))('is printed rightly by bibtex itself', async () => {
  const pubmed =
    'PMID- 1\nVI  - 15\nIP  - 2\nIS  - 1234-5678 (Print)\nDP  - 2006 Jan\nTI  - HIV-1 in Israel\nPG  - 1-6\nAU  - Doe JA\nCN  - World Health Organization\nJT  - Sample Letters\n';
  const corpus = await createCorpus(pubmed);
  const others = ['東京', '大阪', 'é', 'E', 'e'].map((id, at) => ({
    id,
    title: `Ferns ${at}`,
    authors: ['Roe, John'],
    '2nd field': '{',
    file: 'C:\\a\\',
  }));
  await corpus.send(ndjson(others), 'unlabelled=true');
  const cwd = scratchFolder();
  const printed = (bib) => {
    writeFileSync(join(cwd, 'a.bib'), bib);
    writeFileSync(join(cwd, 'a.aux'), '\\citation{*}\n\\bibdata{a}\n\\bibstyle{abbrv}\n');
    execFileSync('bibtex', ['a'], { cwd });
    return readFileSync(join(cwd, 'a.bbl'), 'utf8')
      .replace(/[{}]/g, '')
      .replace(/[\s~]+/g, ' ');
  };
  const list = printed(await corpus.exported('bibtex'));
  expect(list.match(/\\bibitem/g)).toHaveLength(6);
  expect(list).toContain(
    'J. A. Doe and World Health Organization. \\newblock HIV-1 in Israel. \\newblock \\em Sample Letters, 15(2):1--6, 2006.',
  );
  const reference = 'World Health Organization. HIV-1 in Israel and its neighbours. Sample Lett. 2006;15:1-6.';
  expect(printed((await api.post('/references?format=bibtex', reference)).body)).toMatch(
    /World Health Organization.*HIV-1 in Israel/,
  );
});
