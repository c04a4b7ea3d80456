import { gzipSync } from 'node:zlib';
import { Ajv } from 'ajv';
import { afterAll, describe, expect, it } from 'vitest';
import { describedApi } from '../support/openapi.js';
import { UNTAUGHT_LANGUAGES } from '../support/other-languages.js';
import {
  CONCLUSION,
  FULL_TEXT,
  GALAXIES,
  GERMAN,
  INTRODUCTION,
  METHOD,
  PARSING,
  REFERENCES,
} from '../support/papers.js';
import { drawPaper, pdfWithBrokenPage } from '../support/pdfs.js';
import { startService } from '../support/service.js';
import { BODY, FRONT, heading, prose, typesetPdf } from '../support/typeset.js';

const api = await startService();
afterAll(api.stop);
const pdf = await drawPaper();
const ROUTES = ['/classify', '/is-cs', '/categorize', '/segment', '/keyphrases'];

function form(bytes, field = 'file') {
  const body = new FormData();
  body.set(field, new Blob([bytes]), 'upload');
  return body;
}

describe('/classify', () => {
  it('reads a PDF', async () => {
    const { body } = await api.post('/classify?id=7', form(pdf));
    expect(body).toMatchObject({
      ...PARSING,
      id: '7',
      authors: ['Jane Doe', 'John Roe'],
      pages: 3,
      language: 'en',
      isCs: true,
      models: { 'is-cs': 'is-cs@1', fields: 'fields@1', arxiv: 'arxiv@1', nlp: 'nlp@1' },
      warnings: [],
    });
    expect(body.sections).toEqual([
      { number: '1', heading: 'Introduction', level: 1, role: 'introduction', page: 1 },
      { number: '2', heading: 'Method', level: 1, role: 'method', page: 2 },
      { number: '3', heading: 'Conclusion', level: 1, role: 'conclusion', page: 3 },
    ]);
    expect(body).not.toHaveProperty('references');
    expect(body.categories.arxiv[0]).toMatchObject({ label: 'cs.CL', name: 'Computation and Language' });
    expect(body.categories.nlp[0].label).toBe('parsing');
    expect(body.keyphrases.map(({ phrase }) => phrase).join()).toMatch(/dependency pars/i);
  });

  it.each([
    ['a PDF', pdf],
    ['plain text', Buffer.from(FULL_TEXT)],
  ])('gives the text and the references of %s in full, and the probability that /is-cs gives', async (_, bytes) => {
    const { body } = await api.post('/classify?full=true', bytes);
    expect(body).toMatchObject({ ...PARSING, references: REFERENCES });
    expect(body.sections.map(({ text }) => text)).toEqual([INTRODUCTION, METHOD, CONCLUSION]);
    expect((await api.post('/is-cs', bytes)).body.csProbability).toBe(body.csProbability);
  });

  it('asks nlp only about cs.CL papers, unless told which models to ask', async () => {
    const asked = async (query) => Object.keys((await api.post(`/classify${query}`, GALAXIES)).body.categories);
    expect([await asked(''), await asked('?models=nlp@1'), await asked('?models=')]).toEqual([
      ['fields', 'arxiv'],
      ['nlp'],
      [],
    ]);
  });
});

describe('input', () => {
  const html = `<!DOCTYPE html><html><head><meta name="citation_title" content="${PARSING.title}">
    <meta name="citation_author" content="O&#39;Doe, Jane"><meta name="DC.identifier" content="doi:10.1234/abc">
    <meta name="DC.Description" content="&lt;p&gt;${PARSING.abstract}&lt;/p&gt;"></head></html>`;
  const kinds = {
    pdf,
    text: Buffer.from(FULL_TEXT),
    html: Buffer.from(html),
    json: Buffer.from(JSON.stringify(PARSING)),
  };

  it.each(Object.keys(kinds))('tells %s from its bytes, however it is sent', async (kind) => {
    const bytes = kinds[kind];
    const trueType = { pdf: 'application/pdf', text: 'text/plain', html: 'text/html', json: 'application/json' }[kind];
    const packedForm = new Response(form(bytes));
    const replies = [
      await api.post('/segment', form(bytes, 'any name')),
      await api.send('POST', '/segment', gzipSync(bytes), { 'content-encoding': 'gzip' }),
      await api.send('POST', '/segment', gzipSync(await packedForm.arrayBuffer()), {
        'content-encoding': 'gzip',
        'content-type': packedForm.headers.get('content-type'),
      }),
    ];
    for (const type of [
      trueType,
      undefined,
      trueType === 'text/plain' ? trueType : 'application/pdf',
      'application/octet-stream',
      'application/x-www-form-urlencoded',
    ]) {
      replies.push(await api.post('/segment', bytes, type));
    }
    for (const { body } of replies) expect(body).toMatchObject(PARSING);
  });

  it('reads authors and the DOI of a landing page', async () => {
    expect((await api.post('/segment', html, 'text/html')).body).toMatchObject({
      authors: ["Jane O'Doe"],
      identifiers: { doi: '10.1234/abc' },
    });
  });

  it('decodes text in the stated charset', async () => {
    const rest = `\n\nAbstract\n${PARSING.abstract}`;
    const legacy = await api.post(
      '/segment',
      Buffer.from(`\x93Na\xefve\x94 Parsing of Trees${rest}`, 'latin1'),
      'text/plain; charset=windows-1252',
    );
    const wide = await api.post(
      '/segment',
      Buffer.from(`\ufeff“Naïve” Parsing of Trees${rest}`, 'utf16le'),
      'text/plain; charset=utf-16',
    );
    expect([legacy.body.title, wide.body.title]).toEqual(Array(2).fill('“Naïve” Parsing of Trees'));
  });

  it('lets named fields win over the text, and takes null for absent', async () => {
    const { body } = await api.post('/segment', {
      id: 5,
      title: 'Given',
      abstract: null,
      conclusion: 'The end.',
      text: FULL_TEXT,
      other: 1,
    });
    expect(body).toMatchObject({ id: 5, title: 'Given', abstract: PARSING.abstract });
    expect(body.sections.map(({ text }) => text)).toEqual([INTRODUCTION, METHOD, 'The end.']);
  });

  it('answers alike for text that differs in Unicode form or white space', async () => {
    const clean = FULL_TEXT.replace('transfers', 'efficiently transfers naïve');
    const messy = `\ufeff${clean.normalize('NFD').replace('ffi', '\0\ufb03').replaceAll(' the ', '\u00a0 the\t').replaceAll('\n\n', '\n \n\n').replaceAll('\n', ' \r\n')}`;
    for (const field of ['text', 'abstract']) {
      const { body } = await api.post('/classify?full=true', { [field]: clean });
      expect(body.abstract).toContain('efficiently transfers naïve');
      expect((await api.post('/classify?full=true', { [field]: messy })).body).toEqual(body);
    }
    expect((await api.post('/segment', messy, 'text/plain')).body).toEqual(
      (await api.post('/segment', clean, 'text/plain')).body,
    );
    const probability = async (text) => (await api.post('/is-cs', text, 'text/plain')).body.csProbability;
    const pasted = `${GALAXIES.title}\n\n${GALAXIES.abstract}`;
    const runOn = await probability(pasted.replace(/\s+/g, ' '));
    for (const space of ['\n', '\n\n']) expect(await probability(pasted.replace(/\s+/g, space))).toBe(runOn);
    // The probabilities differ a little: the title's last word and the next form a bigram only if no title is found.
    expect(Math.log((await probability(pasted)) / runOn)).toBeCloseTo(0, 0);
  });

  it('answers a text of megabytes', async () => {
    const { body } = await api.post('/classify', { abstract: `${PARSING.abstract} `.repeat(4000) });
    expect(body.isCs).toBe(true);
    expect(body.csProbability).toBeLessThanOrEqual(1);
    expect(body.keyphrases).toHaveLength(10);
  });

  it('reads a PDF that PDFium refuses, and says so', async () => {
    const { body } = await api.post('/segment', Buffer.concat([Buffer.alloc(2000, 'x'), pdf]));
    expect(body).toMatchObject({ abstract: PARSING.abstract, pages: 3, warnings: [{ code: 'layout_unavailable' }] });
  });

  it('warns of a page that will not load', async () => {
    const { body } = await api.post('/segment', pdfWithBrokenPage());
    expect(body.title).toBe(PARSING.title);
    expect(body.warnings).toContainEqual({ code: 'page_unreadable', message: expect.stringContaining('page 2.') });
  });
});

describe('verdicts', () => {
  it('lets the threshold of /is-cs be changed', async () => {
    const { body } = await api.post('/is-cs', GALAXIES);
    expect(body).toEqual({
      isCs: false,
      csProbability: expect.closeTo(0, 1),
      model: 'is-cs@1',
      modelDigest: expect.stringMatching(/^sha256:/),
      warnings: [],
    });
    expect((await api.post('/is-cs?threshold=0', GALAXIES)).body.isCs).toBe(true);
  });

  it('ranks categories, and gives none when a threshold is set and missed', async () => {
    const { body } = await api.post('/categorize?limit=3', GALAXIES);
    expect(body).toMatchObject({ model: 'arxiv@1', decidedBy: 'threshold' });
    expect(body.labels[0].label).toBe('astro-ph.GA');
    expect(body.ranking).toHaveLength(3);
    expect(body.ranking).toEqual(body.ranking.toSorted((a, b) => b.probability - a.probability));
    expect((await api.post('/categorize?threshold=1', GALAXIES)).body.labels).toEqual([]);
  });

  it.each([
    [{ abstract: UNTAUGHT_LANGUAGES.Basque }, 'unsupported_language'],
    [{ abstract: UNTAUGHT_LANGUAGES.Tamil }, 'unsupported_language'],
    [{ title: 'qqzx zzqv' }, 'no_usable_words'],
    [{ title: '?! 42' }, 'no_usable_words'],
  ])('abstains on %j', async (paper, code) => {
    const { status, body } = await api.post('/classify', paper);
    expect(status).toBe(200);
    expect(body).toMatchObject({ isCs: null, csProbability: null, categories: { arxiv: [] } });
    expect(body.warnings.map((warning) => warning.code)).toContain(code);
    expect((await api.post('/categorize', paper)).body).toMatchObject({ labels: [], ranking: [], decidedBy: null });
  });

  it('names the language that it finds no keyphrases in', async () => {
    expect((await api.post('/classify', GERMAN)).body).toMatchObject({ language: 'de', keyphrases: [] });
  });
});

it.each(ROUTES)('%s answers as openapi.yaml says', async (route) => {
  const { content } = describedApi().paths[route].post.responses[200];
  const validate = new Ajv({ strict: false }).compile({
    ...content['application/json'].schema,
    additionalProperties: false,
  });
  for (const input of [pdf, PARSING, GERMAN]) {
    validate((await api.post(route, input)).body);
    expect(validate.errors).toBeNull();
  }
});

const FRENCH =
  "Nous présentons un analyseur syntaxique qui transfère les connaissances des grands corpus vers les langues peu dotées. Il partage des représentations de mots entre les langues, et nous montrons dans cet article que les résultats sont meilleurs pour douze d'entre elles.";

it.each([
  ['an English one', FRONT.slice(2), PARSING.abstract],
  ['no other', [], FRENCH],
])('takes a paper for English by its text, with a French abstract and %s', async (_, english, abstract) => {
  const pdf = await typesetPdf([...FRONT.slice(0, 2), heading('Résumé'), prose(FRENCH), ...english, ...BODY]);
  const { body } = await api.post('/classify', pdf);
  expect(body).toMatchObject({ language: 'en', isCs: true, abstract, warnings: [] });
  expect(body.keyphrases.map(({ phrase }) => phrase).join(' ')).toMatch(/pars/i);
});
