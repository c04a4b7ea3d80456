// A stored paper as an entry of RIS or BibTeX. Each is marked as ours, so that an import knows its added fields.
import { escaped } from '../../core/formats/bibtex.js';
import { oneLine } from '../../core/formats/entry.js';
import { stringsOf, textIn } from '../../core/records/fields.js';
import { type Added, otherCells, prefixed } from '../../core/records/sheet.js';
import type { CorpusRecord } from '../store/papers.js';
import { VERBATIM } from './formats/bibtex.js';
import { ADDED_TAGS, OWN_MARK } from './formats/tag-tables.js';

export function risEntry({ id, fields, labels }: CorpusRecord, added: Added): string {
  const others = new Map(otherCells('ris', fields));
  const cells: [string, readonly unknown[]][] = [
    ['TY', others.get('TY') ?? []],
    ['ID', [id]],
    ['TI', [textIn(fields, 'title')]],
    ['AU', stringsOf(fields.authors)],
    ['AB', [textIn(fields, 'abstract')]],
    ...[...others].filter(([tag]) => tag !== 'TY' && tag !== 'KW'),
    ['KW', [...new Set([...(others.get('KW') ?? []), ...labels])]],
    ...Object.entries(ADDED_TAGS).map(([tag, name]): [string, unknown[]] => [tag, [added[name]]]),
    [OWN_MARK.tag, [OWN_MARK.value]],
  ];
  const lines = cells.flatMap(([tag, values]) =>
    values.map((value) => oneLine(String(value ?? ''))).flatMap((text) => (text ? `${tag}  - ${text}` : [])),
  );
  return `${lines.join('\r\n')}\r\nER  - \r\n\r\n`;
}

export function bibtexEntry({ id, fields, labels }: CorpusRecord, added: Added): string {
  const others = new Map(otherCells('bibtex', fields).map(([name, [value]]) => [name, value]));
  const keywords = [others.get('keywords'), ...labels].filter(Boolean).join('; ');
  const texts = {
    title: textIn(fields, 'title'),
    abstract: textIn(fields, 'abstract'),
    ...Object.fromEntries(others),
    // Without a semicolon, a comma would part one label into two.
    keywords: keywords.includes(',') && !keywords.includes(';') ? `${keywords};` : keywords,
    ...Object.fromEntries(Object.entries(added).map(([name, value]) => [prefixed(name), String(value ?? '')])),
    papersiftId: id,
  };
  const author = stringsOf(fields.authors).map((name) =>
    /\band\b/i.test(name) ? `{${escaped(name)}}` : escaped(name),
  );
  const cells = Object.entries(texts).map(([name, text]) => [
    name,
    VERBATIM.test(name) ? text.replace(/[{}\\]/g, encodeURIComponent) : escaped(text),
  ]);
  const lines = [['author', author.join(' and ')], ...cells].flatMap(([name, tex]) =>
    tex ? `  ${name} = {${tex}}` : [],
  );
  const type = others.has('booktitle') ? 'inproceedings' : others.get('journal') ? 'article' : 'misc';
  return `@${type}{${id.replace(/[^\w:./-]/g, '_')},\n${lines.join(',\n')}\n}\n\n`;
}
