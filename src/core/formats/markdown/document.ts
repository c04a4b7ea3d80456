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

/** Characters that YAML takes only as escapes, and that JSON's strings may hold as they are. */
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

/** Undefined for null, and for a list or an object that holds nothing else. */
function withoutBlanks(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value ?? undefined;
  const entries = Object.entries(value)
    .map(([key, member]) => [key, withoutBlanks(member)])
    .filter(([, member]) => member !== undefined);
  if (entries.length === 0) return undefined;
  return Array.isArray(value) ? entries.map(([, member]) => member) : Object.fromEntries(entries);
}

/** Every string is quoted, so that no version of YAML takes "No" or "2020-01-01" for anything else. */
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

/** `record` becomes the front matter, without what is null or empty. */
export function writeMarkdown(paper: TitledBody, record: object): string {
  return `${[frontMatter(record), ...documentBlocks(paper).map(writeWhole)].join('\n\n')}\n`;
}
