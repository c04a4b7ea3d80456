import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { packagePath } from '../src/runtime/package-files.js';

const pages = ['', 'docs', 'docs/guides', 'examples'].flatMap((folder) =>
  readdirSync(packagePath(folder))
    .filter((file) => file.endsWith('.md'))
    .map((file) => join(folder, file)),
);
const readProse = (path) => readFileSync(path, 'utf8').replace(/^```.*?^```/gms, '');

/** The anchors that GitHub makes from a page's headings. */
const listAnchors = (path) =>
  [...readProse(path).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

function brokenLinks(page, text) {
  const links = [...text.matchAll(/\]\((?!https?:)([^)\s]+)\)/g)].map(([, link]) => link);
  return links.filter((link) => {
    const [file, anchor] = link.split('#');
    const target = packagePath(file ? join(dirname(page), file) : page);
    return !existsSync(target) || (anchor !== undefined && !listAnchors(target).includes(anchor));
  });
}

it.each(pages)('links from %s only to files and headings that exist', (page) => {
  expect(brokenLinks(page, readProse(packagePath(page)))).toEqual([]);
});

it('tells a missing file and a missing heading from a good link', () => {
  const text = '[a](nowhere.md), [b](architecture.md#nowhere) and [c](architecture.md#model-files)';
  expect(brokenLinks('docs/api.md', text)).toEqual(['nowhere.md', 'architecture.md#nowhere']);
});
