// Extracts the gold for a PDF from the article's JATS.
import { readPersonName } from '#src/core/input/jats/text.js';
import { childrenNamed, find, findAll, parseXml, type XmlElement } from '#src/core/input/jats/xml.js';
import type { LineLabel } from '#src/core/segment/labels/labels.js';
import type { Gold, GoldPart } from './gold.js';

const FLOATS = [
  'fig',
  'fig-group',
  'table-wrap',
  'boxed-text',
  'fn',
  'disp-formula',
  'list',
  'def-list',
  'disp-quote',
  'preformat',
  'code',
  'supplementary-material',
];
const INLINE = /^(?:italic|bold|sub|sup|sc|underline|xref|named-content|styled-content)$/;

/** An element's text, skipping the elements that `without` names. */
function elementText(element: XmlElement | string | undefined, without: readonly string[] = []): string {
  if (typeof element !== 'object') return element ?? '';
  const texts = element.children.map((child) => {
    if (typeof child === 'string') return child;
    if (without.includes(child.name) || child.name === 'tex-math') return ' ';
    return INLINE.test(child.name) ? elementText(child, without) : ` ${elementText(child, without)} `;
  });
  return texts.join('').replace(/\s+/g, ' ');
}

/** The line label for the text of each kind of element. */
const LABELS: Record<string, LineLabel> = {
  caption: 'caption',
  tr: 'table',
  'table-wrap-foot': 'tableNote',
  preformat: 'code',
  code: 'code',
  fn: 'footnote',
  'author-notes': 'note',
  permissions: 'note',
  bio: 'note',
  'kwd-group': 'keywords',
  'trans-title': 'translation',
  'trans-abstract': 'abstract',
};

function referenceText(ref: XmlElement): string {
  const first = elementText(find(ref, 'surname', 'collab'));
  return `${first} ${elementText(ref, ['label', 'pub-id'])}`;
}

const IN_BOX = -100;

/** `depth` counts the sections of the body around an element, and is negative outside the body. */
function partsIn(element: XmlElement, parent: string, depth: number, mainAbstract: XmlElement | undefined): GoldPart[] {
  const { name } = element;
  const part = (label: LineLabel, text = elementText(element)): GoldPart[] => [{ label, text }];
  if (name === 'sub-article') return translatedParts(element);
  if (name === 'abstract')
    return part(element === mainAbstract || element.attributes['xml:lang'] ? 'abstract' : 'note');
  // An email address in an affiliation may be followed by its owner's initials, which are removed.
  if (name === 'aff')
    return part(
      'affiliation',
      elementText(element, ['label', 'sup', 'xref', 'institution-id', 'email']).replace(
        /\((?:\p{Lu}[.-]{1,2})+\)/gu,
        '',
      ),
    );
  if (name === 'ref') return part('reference', referenceText(element));
  if (LABELS[name])
    return [
      ...part(LABELS[name], elementText(element, ['aff'])),
      ...findAll(element, 'aff').flatMap((aff) => partsIn(aff, name, 0, undefined)),
    ];
  if (name === 'title' && parent === 'sec' && depth > 0)
    return part(depth > 1 ? 'subheading' : 'heading', elementText(element, ['xref']));
  if (name === 'title' && depth < IN_BOX / 2) return part('subheading');
  const inner = name === 'p' ? findAll(element, ...FLOATS) : element.children;
  const innerDepth =
    name === 'body'
      ? 0
      : name === 'sec'
        ? depth + 1
        : name === 'boxed-text'
          ? IN_BOX
          : /^(?:back|front)$/.test(name)
            ? -9
            : depth;
  const parts = inner.flatMap((child) =>
    typeof child === 'string' ? [] : partsIn(child, name, innerDepth, mainAbstract),
  );
  return name === 'p' ? [...part('body', elementText(element, FLOATS)), ...parts] : parts;
}

function translatedParts(article: XmlElement): GoldPart[] {
  const [front] =
    article.attributes['article-type'] === 'translation' ? childrenNamed(article, 'front-stub', 'front') : [];
  const labels = { 'article-title': 'translation', abstract: 'abstract', 'kwd-group': 'keywords' } as const;
  return Object.entries(labels).flatMap(([name, label]) =>
    findAll(front, name).map((it) => ({ label, text: elementText(it) })),
  );
}

/** The gold that the JATS supplies, including what the manifest lacks or leaves out because it is not printed. */
export function readJatsGold(xml: string): Partial<Gold> {
  const article = find(parseXml(xml), 'article') as XmlElement;
  const meta = find(article, 'article-meta');
  const abstracts = childrenNamed(meta, 'abstract');
  const main = abstracts.find(({ attributes }) => !attributes['abstract-type']) ?? abstracts[0];
  const contributors = findAll(meta, 'contrib').filter(({ attributes }) => attributes['contrib-type'] === 'author');
  const people = contributors.flatMap((it) => childrenNamed(it, 'name').flatMap((name) => readPersonName(name) ?? []));
  const metaText = (name: string): string => elementText(childrenNamed(meta, name)[0]).trim();
  const doi = childrenNamed(meta, 'article-id').find(({ attributes }) => attributes['pub-id-type'] === 'doi');
  return {
    title: elementText(find(meta, 'article-title'), ['xref']).trim(),
    people,
    venue: elementText(find(article, 'journal-title')).trim(),
    year: Number(elementText(find(childrenNamed(meta, 'pub-date')[0], 'year'))) || undefined,
    doi: elementText(doi).trim() || undefined,
    locator: {
      volume: metaText('volume'),
      issue: metaText('issue'),
      pages: [metaText('fpage'), metaText('elocation-id')].filter(Boolean),
    },
    parts: partsIn(article, '', 0, main).filter(({ text }) => text.trim()),
  };
}
