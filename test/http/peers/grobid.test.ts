// GROBID's routes, called directly and by GROBID's real clients from PyPI.
import { execFile, execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, describe, expect, it } from 'vitest';
import { packagePath, packageVersion } from '../../../src/runtime/package-files.js';
import { CITED, drawArticle } from '../../support/article.js';
import { lacksPython, PYTHON } from '../../support/command.js';
import { INTRODUCTION, PARSING } from '../../support/papers.js';
import { drawPaper } from '../../support/pdfs.js';
import { expectProblem, makeForm, scratchFolder, startService } from '../../support/service.js';

const api = await startService();
afterAll(api.stop);

async function runClient(name) {
  const pdf = join(scratchFolder(), 'paper.pdf');
  writeFileSync(pdf, await drawArticle());
  const args = ['-W', 'ignore', packagePath('test/support/grobid_clients.py'), name, api.url, pdf];
  const { stdout } = await promisify(execFile)(PYTHON, args, { env: { ...process.env, no_proxy: '127.0.0.1' } });
  return JSON.parse(stdout.trim().split('\n').at(-1));
}

it.skipIf(lacksPython('grobid_client'))('serves grobid-client-python, which converts the TEI', async () => {
  const { json, markdown, statuses } = await runClient('official');
  expect(statuses).toEqual([200]);
  expect(json.biblio).toMatchObject({ title: PARSING.title, authors: ['Jane Doe', 'John van Roe'] });
  expect(json.body_text[0]).toMatchObject({ head_section: 'Introduction', text: INTRODUCTION });
  expect(json.body_text[0].coords[0]).toMatchObject({ x: expect.any(Number), y: expect.any(Number) });
  expect(json.body_text.flatMap(({ refs }) => refs)).toContainEqual(
    expect.objectContaining({ target: '#b1', text: '[2]' }),
  );
  expect(json.figures_and_tables[0]).toMatchObject({ type: 'figure', desc: 'The parser and its layers.' });
  expect(markdown).toContain(`### Introduction\n${INTRODUCTION}`);
});

it.skipIf(lacksPython('langchain_community', 'bs4', 'lxml'))("serves LangChain's GrobidParser", async () => {
  const { paragraphs, sentences } = await runClient('langchain');
  const origin = {
    paper_title: PARSING.title,
    section_title: 'Introduction',
    section_number: '1',
    pages: "('1', '1')",
  };
  expect(paragraphs[0]).toMatchObject({ ...origin, text: INTRODUCTION });
  expect(sentences[0]).toMatchObject({ ...origin, text: INTRODUCTION.slice(0, INTRODUCTION.indexOf('. ') + 2) });
  expect(new Set(paragraphs.map((it) => it.section_title))).toEqual(new Set(['Introduction', 'Method', 'Conclusion']));
  // The text is set 72 points from the left edge.
  expect(Number(/'x': '([\d.]+)'/.exec(sentences[0].bboxes)[1])).toBeCloseTo(72, -0.5);
});

it.skipIf(lacksPython('grobid_tei_xml', 'requests'))('gives TEI that grobid_tei_xml reads', async () => {
  const affiliation = {
    department: 'Department of Examples',
    institution: 'Sample University',
    address: { country: 'Iceland' },
  };
  expect(await runClient('tei-xml')).toMatchObject({
    grobid_version: packageVersion(),
    grobid_timestamp: expect.stringMatching(/^\d{4}-\d\d-\d\dT/),
    header: {
      title: PARSING.title,
      journal: 'Journal of Made-Up Examples',
      authors: [
        { full_name: 'Jane Doe', affiliation },
        { surname: 'van Roe', email: 'j.vanroe@example.org' },
      ],
    },
    abstract: PARSING.abstract,
    body: expect.stringContaining(INTRODUCTION),
    citations: [
      { title: 'A first made-up paper on parsing', date: '2001' },
      { doi: '10.1234/sl.14.201' },
      { publisher: 'Example Press' },
    ],
  });
});

const article = await drawArticle();

describe("GROBID's routes", () => {
  const ask = (name, fields = [], pdf = article, headers = {}) =>
    api.send('POST', `/api/${name}`, makeForm(['input', pdf, 'a.pdf'], ...fields), headers);

  it.skipIf(lacksPython('bs4', 'lxml'))('give TEI that its clients can read', async () => {
    const pdf = await drawArticle('brackets', 'Parsing <b> & Other Tags');
    const { body } = await ask(
      'processFulltextDocument',
      [
        ['consolidateHeader', '1'],
        ['teiCoordinates', 'ref'],
        ['teiCoordinates', 's'],
      ],
      pdf,
    );
    expect(
      JSON.parse(
        execFileSync(PYTHON, ['-W', 'ignore', packagePath('test/support/read_tei.py')], {
          input: body,
          encoding: 'utf8',
        }),
      ),
    ).toEqual({
      title: ['Parsing <b> & Other Tags'],
      date: ['2020'],
      forenames: ['Jane', 'John'],
      surnames: ['Doe', 'van Roe'],
      emails: ['j.vanroe@example.org'],
      affiliations: ['Iceland', 'Iceland', 'Peru'].map((country) => expect.stringContaining(country)),
      doi: ['10.1234/ex.2020.45'],
      abstract: [PARSING.abstract],
      keywords: ['parsing', 'treebanks'],
      numbers: ['1', '2', '3'],
      firstChildren: ['Introduction', 'Method', 'Conclusion'],
      targets: ['#b0', '#b1', '#b2', '#b1'],
      figures: ['The parser and its layers.', 'The accuracy of each parser.'],
      footnotes: [expect.stringContaining('by lot')],
      cited: ['A first made-up paper on parsing', 'Journal of Examples', '3', '2001'],
    });
  });

  it('honour their options, and answer 204 for nothing and 4xx for a bad PDF', async () => {
    expect((await api.get('/api/isalive')).body).toBe('true');
    expect((await ask('processHeaderDocument', [], article, { accept: 'application/x-bibtex' })).body).toMatch(
      /^@article\{doe2020,/,
    );
    expect((await ask('processHeaderDocument', [['includeRawAffiliations', '1']])).body).toContain('raw_affiliation');
    const raw = await Promise.all(
      ['0', '1'].map(async (flag) =>
        (await ask('processReferences', [['includeRawCitations', flag]])).body.includes(CITED[0]),
      ),
    );
    expect(raw).toEqual([false, true]);
    const threePages = await drawPaper();
    expect(
      (
        await ask(
          'processReferences',
          [
            ['start', '-1'],
            ['end', '2'],
          ],
          threePages,
        )
      ).status,
    ).toBe(204);
    const fromPageTwo = (await ask('processFulltextDocument', [['start', '2']], threePages)).body;
    expect(fromPageTwo).toContain('>Conclusion<');
    expect(fromPageTwo).not.toContain('>Introduction<');
    expectProblem(await ask('processReferences', [], article.subarray(0, 900)), 422, 'pdf_damaged', /cut off/);
  });

  it('say how many PDFs are read at once', async () => {
    expect((await api.get('/api/health')).body).toMatchObject({ ready: true, pool: { maxActive: 2 } });
  });

  it('give sentences, and the places of the elements that are named', async () => {
    const { body } = await ask('processFulltextDocument', [
      ['segmentSentences', '1'],
      ...['head', 'biblStruct'].map((name) => ['teiCoordinates', name]),
    ]);
    expect(body).toContain('<facsimile><surface n="1" ulx="0" uly="0" lrx="612" lry="792"/></facsimile>');
    expect(new Set(body.match(/(?<=<)\w+(?=[^<>]* coords="1,7[12]\.)/g))).toEqual(new Set(['head', 'biblStruct']));
    expect(body).toContain('<p><s>');
  });

  it('parse names and affiliations', async () => {
    const parse = (name, fields) => api.post(`/api/${name}`, new URLSearchParams(fields));
    expect(
      (await parse('processHeaderNames', { names: 'Jane A. Doe and John van Roe' })).body.replace(/ xmlns=".*?"/g, ''),
    ).toBe(
      '<persName><forename type="first">Jane</forename><forename type="middle">A.</forename><surname>Doe</surname></persName>\n' +
        '<persName><forename type="first">John</forename><surname>van Roe</surname></persName>\n',
    );
    const affiliations = 'Department of Botany, Example University, Lima, Peru; Sample Institute';
    expect((await parse('processAffiliations', { affiliations })).body).toBe(
      '<affiliation><orgName type="department">Department of Botany</orgName><orgName type="institution">Example University</orgName>' +
        '<address><settlement>Lima</settlement><country key="PE">Peru</country></address></affiliation>\n' +
        '<affiliation><orgName type="institution">Sample Institute</orgName></affiliation>\n',
    );
    const many = await parse('processHeaderNames', { names: Array(200).fill('Jane Doe, John Roe').join(', ') });
    expect(many.body.match(/<surname>Roe</g)).toHaveLength(200);
    expect((await parse('processAffiliations', { affiliations: '' })).status).toBe(204);
    expectProblem(await parse('processHeaderNames', { name: 'Jane Doe' }), 400, 'invalid_request', /no field "names"/);
    expectProblem(await parse('processHeaderNames', { names: 'x'.repeat(9000) }), 413, 'too_large', /8000/);
  });

  it('parse citations in the order sent, empty ones too', async () => {
    const form = (...texts) =>
      new URLSearchParams([...texts.map((text) => ['citations', text]), ['consolidateCitations', '0']]);
    expect((await api.send('PUT', '/api/processCitation', form(CITED[0]))).body).toMatch(/^<biblStruct><analytic>/);
    expect((await api.post('/api/processCitation', form(''))).status).toBe(204);
    expect((await api.post('/api/processCitationList', form(CITED[0], '', CITED[2]))).body).toMatch(
      /"b0".*2001.*\n.*"b1"[^\d]*\n.*"b2".*2010/,
    );
  });
});
