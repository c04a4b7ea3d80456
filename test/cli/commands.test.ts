import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { papersiftProcess as papersift } from '../support/command.js';
import { GALAXIES, PARSING, topicCorpus } from '../support/papers.js';
import { drawPaper } from '../support/pdfs.js';
import { ndjson, parseLines, scratchFolder } from '../support/service.js';
import { BODY, FRONT, title, typesetPdf } from '../support/typeset.js';

it('classifies a folder with no server and no data folder, and goes on past a bad file', async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'c'));
  writeFileSync(join(folder, 'a.pdf'), await drawPaper());
  writeFileSync(join(folder, 'b.pdf'), '<html>Not found</html>');
  writeFileSync(join(folder, 'c', 'd.jsonl.gz'), gzipSync(ndjson([{ id: 9, ...GALAXIES }])));
  const { code, stdout } = await papersift('classify', folder, 'missing.pdf');
  expect(parseLines(stdout).map(({ file, id, title, error }) => [basename(file), id, title ?? error.code])).toEqual([
    ['a.pdf', expect.stringMatching(/^hash-/), PARSING.title],
    ['b.pdf', undefined, 'unsupported_type'],
    ['d.jsonl.gz', 9, GALAXIES.title],
    ['missing.pdf', undefined, 'invalid_request'],
  ]);
  expect(code).toBe(1);
  expect(await papersift('classify', join(folder, 'a.pdf'), '--format', 'table')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/a\.pdf +yes .*cs\.CL/),
  });
  expect(existsSync(process.env.XDG_DATA_HOME)).toBe(false);
});

it('imports, trains, lists, rolls back and classifies with the new model', async () => {
  const folder = scratchFolder();
  const run = (...args) => papersift(...args, '--data-dir', join(folder, 'data'));
  const [corpus, recipe] = [join(folder, 'corpus.jsonl'), join(folder, 'recipe.json')];
  writeFileSync(
    corpus,
    ndjson(topicCorpus(['birds', 'rocks'], 10).map(({ labels, ...fields }) => ({ ...fields, shelf: labels }))),
  );
  writeFileSync(recipe, JSON.stringify({ learner: { type: 'multinomial-nb' } }));

  expect(await run('import', 'topics', corpus)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--label-field'),
  });
  expect(JSON.parse((await run('import', 'topics', corpus, '--label-field', 'shelf', '--json')).stdout).added).toBe(20);
  expect((await run('train', 'topics')).stdout).toContain('topics@1 is active');
  expect(
    JSON.parse((await run('train', 'topics', '--recipe', recipe, '--json')).stdout).result.models[0],
  ).toMatchObject({ version: 2, activated: true });
  expect((await run('models', 'activate', 'topics', '1')).stdout).toBe('topics@1 is active.\n');
  expect((await run('models')).stdout).toMatch(/topics@1 +yes +trained +20/);
  expect(parseLines((await run('classify', corpus, '--models', 'topics')).stdout)[0].categories.topics[0].label).toBe(
    'birds',
  );
  await run('models', 'export', 'topics', '2', join(folder, 'model.sqlite'));
  expect((await run('models', 'import', 'copy', join(folder, 'model.sqlite'))).stdout).toBe('copy@1 is active.\n');
  expect((await run('models', 'delete', 'copy')).stdout).toBe('copy is deleted.\n');
  expect(await run('train', 'ghost')).toMatchObject({ code: 1, stderr: expect.stringContaining('no_corpus') });
});

it("draws a PDF's lines by their labels, as text, and refuses what is no PDF", async () => {
  const folder = scratchFolder();
  const [pdf, text, out] = ['a.pdf', 'b.txt', 'page.html'].map((name) => join(folder, name));
  writeFileSync(pdf, await typesetPdf([title('Parsing <script> & Other Tags'), ...FRONT.slice(1), ...BODY]));
  writeFileSync(text, PARSING.abstract);
  expect((await papersift('layout', pdf, '--out', out)).code).toBe(0);
  const page = readFileSync(out, 'utf8');
  expect(page).toMatch(/<g class="title">.*>Parsing &lt;script&gt; &amp; Other Tags<\/text>/);
  expect(page.match(/<g class="heading">/g)).toHaveLength(3);
  expect(await papersift('layout', text, '--out', out)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is no PDF'),
  });
});
