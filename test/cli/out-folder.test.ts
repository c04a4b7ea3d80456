import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { SHORT_SECTION, shortJats } from '../support/article.js';
import { papersift } from '../support/command.js';
import { INTRODUCTION, PARSING } from '../support/papers.js';
import { folderWith, parseLines, scratchFolder } from '../support/service.js';

const titlesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder).map((name) => [name, /^# (.*)/m.exec(readFileSync(join(folder, name), 'utf8'))?.[1]]),
  );

describe('classify --out', () => {
  it('gives each paper a file of its own, goes on past a bad one, and can be run again', async () => {
    const rows = '{"title": "Row one"}\n{"title": "Row two"}\n';
    const folder = folderWith({
      'a.xml': shortJats('One'),
      'b.pdf': '%PDF-1.4',
      'c/A.nxml': shortJats('Two'),
      'd.ndjson': rows,
    });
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
    const [folder, out] = [folderWith({ 'a.xml': shortJats(), 'b.xml': shortJats() }), scratchFolder()];
    const chunks = [{ text: `# Lawns\n\n${SHORT_SECTION}`, headings: ['Aims'], pages: [], boxes: [], references: [] }];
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
    const result = await papersift('classify', folderWith({ 'a.xml': shortJats(), 'b.xml': shortJats() }), ...flags);
    expect(result).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(cause) });
  });
});
