// A whole paper as Markdown.
import { createRequire } from 'node:module';
import type * as Yaml from 'yaml';
import { unplacedBlock } from '../../paper/body.js';
import {
  type MarkdownBlock,
  markdownBlocks,
  markdownHeading,
  markdownParagraph,
  type PaperBody,
  writeWhole,
} from './blocks.js';

export interface TitledBody extends PaperBody {
  title: string | null;
  abstract: string | null;
}

/** Characters that YAML allows only as escapes, but that JSON-style quoting leaves unescaped. */
const UNPRINTABLE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** The title, the abstract and then the body. */
export function documentBlocks(paper: TitledBody): MarkdownBlock[] {
  const { title, abstract } = paper;
  const heading = (text: string, level: number): MarkdownBlock =>
    markdownHeading(unplacedBlock('heading', text, null), level);
  return [
    ...(title ? [heading(title, 0)] : []),
    ...(abstract ? [heading('Abstract', 1), markdownParagraph(unplacedBlock('paragraph', abstract, null))] : []),
    ...markdownBlocks(paper),
  ];
}

/** Removes nulls recursively, and any list or object that is then empty. Returns undefined if nothing is left. */
function withoutBlanks(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value ?? undefined;
  const entries = Object.entries(value)
    .map(([key, member]) => [key, withoutBlanks(member)])
    .filter(([, member]) => member !== undefined);
  if (entries.length === 0) return undefined;
  return Array.isArray(value) ? entries.map(([, member]) => member) : Object.fromEntries(entries);
}

/** Every string is quoted, so that no version of YAML reads "No" as a boolean or "2020-01-01" as a date. */
function frontMatter(record: object): string {
  // The library is loaded on first use, since most processes never write Markdown.
  const { stringify }: typeof Yaml = createRequire(import.meta.url)('yaml');
  const yaml = stringify(withoutBlanks(record) ?? {}, {
    defaultStringType: 'QUOTE_DOUBLE',
    defaultKeyType: 'PLAIN',
    doubleQuotedAsJSON: true,
    aliasDuplicateObjects: false,
  });
  return `---\n${yaml.replace(UNPRINTABLE, (it) => `\\u${it.charCodeAt(0).toString(16).padStart(4, '0')}`)}---`;
}

/** Writes a paper as Markdown. `record` becomes the YAML front matter, without its null and empty values. */
export function writeMarkdown(paper: TitledBody, record: object): string {
  return `${[frontMatter(record), ...documentBlocks(paper).map(writeWhole)].join('\n\n')}\n`;
}
