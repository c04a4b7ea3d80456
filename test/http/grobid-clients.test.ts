// GROBID's real clients, from PyPI, against a running service.
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, it } from 'vitest';
import { packagePath, packageVersion } from '../../src/runtime/package-files.js';
import { drawArticle } from '../support/article.js';
import { lacksPython, PYTHON } from '../support/command.js';
import { INTRODUCTION, PARSING } from '../support/papers.js';
import { scratchFolder, startService } from '../support/service.js';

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
