// Converts JATS, the XML of PubMed Central and of most publishers, to a paper.

import { fullRecordFromBlocks } from '../../body/full-record.js';
import { proseSections } from '../../body/sections.js';
import { type LinkedBlock, unplacedBlock } from '../../paper/body.js';
import { PapersiftError } from '../../paper/errors.js';
import { emptyPaper, type Paper, printedPartText } from '../../paper/paper.js';
import type { Reference } from '../../paper/record.js';
import { withBoundedAffiliations } from '../../paper/repeats.js';
import { OPENING_WORDS } from '../../segment/front/front.js';
import { withCitations } from '../../segment/references/cited.js';
import type { ReferenceParts } from '../../segment/references/parse.js';
import type { Depth } from '../../segment/segment.js';
import { firstWords } from '../../text/normalise.js';
import { createLinkingReader, createPlainReader } from './asides.js';
import { readBlocks } from './blocks.js';
import type { LinkTargets } from './citations.js';
import { readFloats } from './floats.js';
import { readJatsFrontMatter } from './front.js';
import { readOutline } from './outline.js';
import { readJatsReferences, withUntaggedFields } from './references.js';
import { childrenNamed, findAll, parseXml, type XmlElement } from './xml.js';

function citationTexts(blocks: readonly LinkedBlock[]): string[] {
  return blocks.flatMap(({ text, crossReferences }) =>
    crossReferences.flatMap(({ start, end, to }) => (to === 'references' ? text.slice(start, end) : [])),
  );
}

/** Appends a block for each reference. The references are numbered unless the text mostly cites by author and year. */
function withReferences(bodyBlocks: LinkedBlock[], references: Reference[], targets: LinkTargets): LinkedBlock[] {
  // In a file that links no citation, the citations are detected in the text.
  const hasLinks = citationTexts(bodyBlocks).length > 0;
  const blocks = hasLinks ? bodyBlocks : withCitations(bodyBlocks, { references, targets: targets.byNumber });
  const citations = citationTexts(blocks);
  const isNumbered = citations.filter((text) => /\d{4}|\p{Ll}{3}/u.test(text)).length <= citations.length / 2;
  const entries = references.map(({ text }, reference) => ({
    ...unplacedBlock('reference', text, null),
    number: isNumbered ? targets.numbers[reference] : undefined,
    reference,
  }));
  return [...blocks, ...entries];
}

function parseSingleArticle(xml: string): XmlElement {
  const articles = findAll(parseXml(xml), 'article').filter((article) => childrenNamed(article, 'front').length > 0);
  if (articles.length === 1) return articles[0];
  throw new PapersiftError(
    'unsupported_type',
    `This XML holds ${articles.length} JATS articles. Send one in each request, or classify them in bulk.`,
  );
}

export function paperFromJats(xml: string, depth: Depth, parts: ReferenceParts): Paper {
  const article = parseSingleArticle(xml);
  // Reviews and replies are sub-articles, which are not part of the paper.
  const content = { ...article, children: childrenNamed(article, 'body', 'back', 'floats-group') };
  const outline = readOutline(article);
  const heads = [...outline.values()];
  const { references, targets } = readJatsReferences(content);
  const paper = withBoundedAffiliations({
    ...emptyPaper(),
    ...readJatsFrontMatter(article),
    sections: proseSections(heads, readBlocks(content, outline, createPlainReader(targets))),
    references: references.map(({ text }) => text),
  });
  paper.opening = firstWords(`${paper.abstract ?? ''} ${printedPartText(paper, 'body')}`.trim(), OPENING_WORDS);
  if (!paper.title && !paper.opening)
    throw new PapersiftError('empty_document', 'The JATS article has no title and no text.');
  if (depth !== 'full') return paper;
  const floats = readFloats(content, targets, xml.length);
  const blocks = readBlocks(content, outline, createLinkingReader(content, floats, targets));
  const parsedReferences = references.map((reference) => withUntaggedFields(reference, parts));
  paper.full = fullRecordFromBlocks(heads, {
    ...floats,
    blocks: withReferences(blocks, parsedReferences, targets),
    parsedReferences,
    pageSizes: [],
  });
  return paper;
}
