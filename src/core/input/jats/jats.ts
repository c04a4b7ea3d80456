// JATS, the XML of PubMed Central and of most publishers, to a paper.

import { PapersiftError } from '../../paper/errors.js';
import { emptyPaper, type Paper, printedTextOf } from '../../paper/paper.js';
import type { Caption, Footnote } from '../../paper/record.js';
import { withBoundedAffiliations } from '../../paper/repeats.js';
import { OPENING_WORDS } from '../../segment/front/front.js';
import { parseReference, type ReferenceParts } from '../../segment/references/parse.js';
import type { Depth } from '../../segment/segment.js';
import { firstWords } from '../../text/normalise.js';
import { frontMatterOf } from './front.js';
import { referenceOf } from './references.js';
import { citedSection, plainSection, sectionsOf } from './sections.js';
import { lineOf } from './text.js';
import { childrenOf, findAll, parseXml, type XmlElement } from './xml.js';

function captionsOf(parts: XmlElement): Caption[] {
  return findAll(parts, 'fig', 'table-wrap').flatMap((float): Caption[] => {
    const [label, text] = ['label', 'caption'].map((name) => lineOf(childrenOf(float, name)[0]));
    const number = label?.replace(/^\p{L}{3,}\.? ?|[.:]$/gu, '') || null;
    return text ? [{ kind: float.name === 'fig' ? 'figure' : 'table', number, text, page: null }] : [];
  });
}

function footnotesOf(parts: XmlElement): Footnote[] {
  return findAll(parts, 'fn', 'table-wrap').flatMap((note) => {
    const text = note.name === 'fn' && lineOf(note);
    return text ? { text, page: null } : [];
  });
}

function onlyArticle(xml: string): XmlElement {
  const articles = findAll(parseXml(xml), 'article').filter((article) => childrenOf(article, 'front').length > 0);
  if (articles.length === 1) return articles[0];
  throw new PapersiftError(
    'unsupported_type',
    `This XML holds ${articles.length} JATS articles. Send one in each request, or classify them in bulk.`,
  );
}

export function paperFromJats(xml: string, depth: Depth, parts: ReferenceParts): Paper {
  const article = onlyArticle(xml);
  // Reviews and replies are articles inside the article, and no part of it.
  const own = { ...article, children: childrenOf(article, 'body', 'back', 'floats-group') };
  const sections = sectionsOf(article);
  const refs = findAll(own, 'ref');
  const references = refs.map(referenceOf);
  const paper = withBoundedAffiliations({
    ...emptyPaper(),
    ...frontMatterOf(childrenOf(article, 'front')[0]),
    sections: sections.map(plainSection),
    references: references.map((reference) => (typeof reference === 'string' ? reference : reference.text)),
  });
  paper.opening = firstWords(`${paper.abstract ?? ''} ${printedTextOf(paper, 'body')}`.trim(), OPENING_WORDS);
  if (!paper.title && !paper.opening)
    throw new PapersiftError('empty_document', 'The JATS article has no title and no text.');
  if (depth !== 'full') return paper;
  const indexes = new Map(refs.map(({ attributes }, index) => [attributes.id, index]));
  paper.full = {
    sections: sections.map((section) => citedSection(section, indexes)),
    parsedReferences: references.map((it) => (typeof it === 'string' ? parseReference(it, parts) : it)),
    captions: captionsOf(own),
    footnotes: footnotesOf(own),
    warnings: [],
  };
  return paper;
}
