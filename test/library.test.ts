import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { openAnalyzer, PapersiftError } from '../src/index.js';
import { runNode } from './support/command.js';
import { FULL_TEXT, GALAXIES, PARSING } from './support/papers.js';
import { drawPaper } from './support/pdfs.js';
import { scratchFolder } from './support/service.js';

it('analyses bytes, text and fields, and rejects bad input with a typed error', async () => {
  const analyzer = await openAnalyzer();
  expect(await analyzer.analyze(await drawPaper(), { id: 3 })).toMatchObject({ id: 3, ...PARSING, isCs: true });
  expect((await analyzer.analyze(FULL_TEXT, { full: true })).references).toHaveLength(3);
  expect(Object.keys((await analyzer.analyze(GALAXIES, { models: ['nlp'] })).categories)).toEqual(['nlp']);
  const refusal = analyzer.analyze(' ');
  await expect(refusal).rejects.toThrow(PapersiftError);
  await expect(refusal).rejects.toMatchObject({ code: 'empty_document' });
  await analyzer.close();
  await expect(analyzer.analyze(GALAXIES)).rejects.toMatchObject({ code: 'not_ready' });
});

it('lets a program exit once it is closed', async () => {
  const file = join(scratchFolder(), 'paper.pdf');
  writeFileSync(file, await drawPaper());
  const program = `import { readFileSync } from 'node:fs'; import { openAnalyzer } from 'papersift';
    const analyzer = await openAnalyzer();
    console.log((await analyzer.analyze(readFileSync(process.env.FILE))).title);
    await analyzer.close();`;
  expect(await runNode(['--input-type=module', '-e', program], { FILE: file })).toMatchObject({
    code: 0,
    stdout: `${PARSING.title}\n`,
  });
});
