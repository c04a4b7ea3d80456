import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { packagePath } from '../../src/runtime/package-files.js';
import { MAIN, papersift } from '../support/command.js';
import { FULL_TEXT, GALAXIES, METHOD, PARSING } from '../support/papers.js';
import { drawPaper, drawScan } from '../support/pdfs.js';
import { ndjson, scratchFolder } from '../support/service.js';

const root = scratchFolder();
const [papers, more, dataDir] = ['papers', 'more', 'data'].map((name) => join(root, name));
const TREES = Array.from({ length: 900 }, (_, i) => `Tree number ${i + 1}`);
const FILES = {
  'papers/paper.pdf': await drawPaper(),
  'papers/scan.pdf': await drawScan(),
  'papers/.hidden.txt': FULL_TEXT,
  'papers-private/paper.txt': FULL_TEXT,
  'more/trees.xml': `<article><front><article-meta><title-group><article-title>Counting trees</article-title></title-group></article-meta></front>
    <body><sec><title>Method</title><p>We walked.</p><sec><title>Sites</title><p>There were two.</p></sec></sec>
    <sec><title>Results</title><p>We counted.</p><table-wrap><label>Table 1</label><caption><p>Heights</p></caption><table>
    <thead><tr><th>Tree</th><th>Height</th></tr></thead>
    <tbody>${TREES.map((tree) => `<tr><td>${tree}</td><td>12</td></tr>`).join('')}</tbody></table></table-wrap></sec></body></article>`,
};
for (const [name, content] of Object.entries(FILES)) {
  mkdirSync(join(root, name, '..'), { recursive: true });
  writeFileSync(join(root, name), content);
}

/** Starts the server. `answer` calls a tool that must succeed, `refusal` one that must fail. Both return its text. */
async function connect(args, cwd?) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [MAIN, 'mcp', ...args], cwd }));
  const caller = (isBad) => async (name, given) => {
    const { content, isError = false } = await client.callTool({ name, arguments: given });
    expect(isError, content[0].text).toBe(isBad);
    return content[0].text;
  };
  return { client, answer: caller(false), refusal: caller(true) };
}

const { client, answer, refusal } = await connect([papers, more, '--data-dir', dataDir]);
afterAll(() => client.close());

it('offers four tools that only read, and names its folders', async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual(
    ['read_paper', 'classify_paper', 'parse_references', 'search_corpus'].map((name) => [name, true]),
  );
  expect(client.getInstructions()).toContain(more);
});

it("gives a PDF's outline with none of its body, and then one section or the references", async () => {
  const outline = await answer('read_paper', { path: 'paper.pdf' });
  expect(outline).toContain(`Title: ${PARSING.title}\nAuthors: Jane Doe, John Roe`);
  expect(outline).toMatch(/^- s2: 2 Method \(page 2, \d+ characters\)$/m);
  expect(outline).not.toContain(METHOD.slice(0, 40));
  expect(await answer('read_paper', { path: join(papers, 'paper.pdf'), part: 's2' })).toBe(`## 2 Method\n\n${METHOD}`);
  expect(await answer('read_paper', { path: 'paper.pdf', part: 'references' })).toMatch(/^## References(\n\n- .*){3}$/);
});

it('gives a section with its subsections, and a long table in pieces that each have its header', async () => {
  const read = (given) => answer('read_paper', { path: 'trees.xml', ...given });
  expect(await read({})).toMatch(
    /- s1: Method.*\n {2}- s2: Sites.*\n- s3: Results.*\n- t1: Table 1, 901 rows of 2 cells: Heights/,
  );
  expect(await read({ part: 's1' })).toBe('## Method\n\nWe walked.\n\n### Sites\n\nThere were two.');
  const pieces = [await read({ part: 't1' }), await read({ part: 't1', piece: 2 })];
  expect(pieces[0]).toMatch(/^Table 1.*Heights.*piece 1 of 2.*piece=2/s);
  for (const piece of pieces) expect(piece).toContain('| Tree | Height |\n| --- | --- |');
  expect(pieces.join().match(/Tree number \d+/g)).toEqual(TREES);
  expect(await refusal('read_paper', { path: 'trees.xml', part: 't1', piece: 3 })).toMatch(/no piece 3/);
  expect(await refusal('read_paper', { path: 'trees.xml', part: 't2' })).toMatch(/no part "t2"/);
});

it('reads a file again once it has changed', async () => {
  for (const title of ['First draft', 'A later draft']) {
    writeFileSync(join(more, 'draft.json'), JSON.stringify({ title }));
    expect(await answer('read_paper', { path: 'draft.json' })).toContain(title);
  }
});

it('lists a folder, and reads nothing that is outside the folders, hidden or no file', async () => {
  expect(await answer('read_paper', { path: '.' })).toBe(`The files in ${papers}:\npaper.pdf\nscan.pdf`);
  const outside = join(root, 'papers-private');
  symlinkSync(join(outside, 'paper.txt'), join(papers, 'link.txt'));
  symlinkSync(outside, join(papers, 'linked'));
  symlinkSync(join(more, 'trees.xml'), join(papers, 'inside.xml'));
  execFileSync('mkfifo', [join(papers, 'pipe')]);
  const paths = [
    '../papers-private/paper.txt',
    join(outside, 'paper.txt'),
    'link.txt',
    'linked/paper.txt',
    'linked',
    '..',
    '.hidden.txt',
    'pipe',
    'missing.pdf',
  ];
  for (const path of paths)
    for (const tool of ['read_paper', 'classify_paper'])
      expect(await refusal(tool, { path })).toContain(`${path} is not among the files that may be read`);
  expect(await answer('read_paper', { path: 'inside.xml' })).toContain('Counting trees');
});

it('classifies a file, or a title and an abstract', async () => {
  const classify = async (given) => JSON.parse(await answer('classify_paper', given));
  expect(await classify({ path: 'paper.pdf' })).toMatchObject({ title: PARSING.title, isCs: true });
  const { isCs, categories } = await classify({ ...GALAXIES, models: ['fields'] });
  expect([isCs, Object.keys(categories)]).toEqual([false, ['fields']]);
  expect(await refusal('classify_paper', {})).toMatch(/either "path", or "title"/);
});

it('parses references', async () => {
  const references = ['Doe J, Roe K. Counting leaves. Sample Lett. 2006;15:1-6.'];
  expect(JSON.parse(await answer('parse_references', { references })).references).toMatchObject([
    { title: 'Counting leaves', year: 2006 },
  ]);
  expect(await answer('parse_references', { references, format: 'bibtex' })).toMatch(/^@article\{doe2006,/);
});

it('names the cause of a failure, and the argument that would cure it', async () => {
  expect(await refusal('read_paper', { path: 'scan.pdf' })).toMatch(/scan.*argument "ocr".*pdf_no_text/);
  expect(await refusal('read_paper', { file: 'paper.pdf' })).toMatch(/required property 'path'/);
  await expect(client.callTool({ name: 'write_paper' })).rejects.toThrow(/no tool "write_paper"/);
});

it('makes no data folder, and searches a corpus that is imported later without changing it', async () => {
  expect(await refusal('search_corpus', {})).toMatch(/no corpora/);
  expect(existsSync(dataDir)).toBe(false);
  writeFileSync(
    join(root, 'rows.ndjson'),
    ndjson([PARSING, GALAXIES].map((paper) => ({ ...paper, labels: ['read'] }))),
  );
  await papersift('import', 'shelf', join(root, 'rows.ndjson'), '--data-dir', dataDir);
  const before = readFileSync(join(dataDir, 'papersift.sqlite'));
  const search = async (given) => JSON.parse(await answer('search_corpus', given));
  expect(await search({})).toMatchObject({ corpora: [{ name: 'shelf', papers: 2 }] });
  const { papers: hits } = await search({ corpus: 'shelf', q: 'galaxies' });
  expect(hits).toMatchObject([{ title: GALAXIES.title, snippet: expect.stringMatching(/galaxies/i) }]);
  expect((await search({ corpus: 'shelf', id: hits[0].id })).papers[0].abstract).toBe(GALAXIES.abstract);
  expect(readFileSync(join(dataDir, 'papersift.sqlite')).equals(before)).toBe(true);
});

it("reads the current folder by default, and leaves an earlier release's database as it is", async () => {
  const [old, frozen] = [scratchFolder(), packagePath('test/frozen/0.1.0/papersift.sqlite')];
  copyFileSync(frozen, join(old, 'papersift.sqlite'));
  const other = await connect(['--data-dir', old], more);
  onTestFinished(() => other.client.close());
  expect(await other.answer('read_paper', { path: 'trees.xml' })).toContain('Counting trees');
  expect(await other.refusal('search_corpus', {})).toMatch(/earlier release.*upgrades it/);
  await other.client.close();
  expect(readdirSync(old)).toEqual(['papersift.sqlite']);
  expect(readFileSync(join(old, 'papersift.sqlite')).equals(readFileSync(frozen))).toBe(true);
});

it('writes nothing but the protocol on standard output, and ends with its input', () => {
  const run = (folder, input) =>
    spawnSync(process.execPath, [MAIN, 'mcp', folder, '--data-dir', dataDir], { input, encoding: 'utf8' });
  const { status, stdout } = run(papers, '{"jsonrpc":"2.0","id":1,"method":"ping"}\n');
  expect([status, JSON.parse(stdout)]).toEqual([0, { jsonrpc: '2.0', id: 1, result: {} }]);
  expect(run(join(root, 'missing'), '')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('is no folder'),
  });
});
