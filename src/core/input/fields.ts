// A paper given as JSON fields.

import { type Static, type TOptional, type TUnsafe, Type } from '@sinclair/typebox';
import { messageOf, PapersiftError } from '../paper/errors.js';
import { sanitised } from '../paper/json.js';
import { emptyPaper, Id, type Paper, type Section, textOf } from '../paper/paper.js';
import { checker } from '../paper/schema.js';
import { OPENING_WORDS } from '../segment/front/front.js';
import { textLayout } from '../segment/layout/text-layout.js';
import type { LearnedParts } from '../segment/parts.js';
import { type Depth, segment } from '../segment/segment.js';
import { asPrinted, firstWords } from '../text/normalise.js';

function text(description?: string): TOptional<TUnsafe<string | null>> {
  return Type.Optional(Type.Unsafe<string | null>({ type: ['string', 'null'], ...(description && { description }) }));
}

/** For the descriptions of the routes. */
export const EXAMPLE_PAPER = {
  title: 'Star formation in dwarf galaxies at high redshift',
  abstract: 'We measure how fast stars form in two hundred dwarf galaxies, from their ultraviolet light.',
};

export const PaperFields = Type.Object(
  {
    id: Type.Optional(Type.Unsafe<Id | null>({ ...Id, type: ['string', 'integer', 'null'] })),
    title: text(),
    abstract: text(),
    introduction: text(),
    conclusion: text(),
    text: text('The full text. The other fields win over what is found in it.'),
  },
  { description: 'Other fields are ignored, and null counts as absent.', examples: [EXAMPLE_PAPER] },
);
export type PaperFields = Static<typeof PaperFields>;

export const TEXT_FIELDS = ['title', 'abstract', 'introduction', 'conclusion', 'text'] as const;

export const checkFields = checker(PaperFields, { subject: 'the paper' });

export function parseJson(json: string): unknown {
  try {
    return sanitised(JSON.parse(json));
  } catch (error) {
    if (error instanceof PapersiftError) throw error;
    const cure = /\} *[\r\n]+ *\{/.test(json.slice(0, 100_000))
      ? 'For one paper on each line, send it as a batch (application/x-ndjson) and end each line with LF or CRLF.'
      : 'Send one JSON object, with quotes and line breaks in its strings escaped.';
    throw new PapersiftError('invalid_request', `The JSON is broken: ${messageOf(error)}. ${cure}`);
  }
}

export function hasText(fields: PaperFields): boolean {
  return TEXT_FIELDS.some((name) => /[^\s\p{Cc}\p{Cf}]/u.test(fields[name] ?? ''));
}

/** The sections with a given introduction or conclusion in place of the one that was found. */
export function withSection(
  sections: Section[],
  role: 'introduction' | 'conclusion',
  given: string | null | undefined,
): Section[] {
  const text = asPrinted(given ?? '');
  if (!text) return sections;
  const found = sections.find((section) => section.role === role);
  if (found)
    return sections.flatMap((section) =>
      section === found ? { ...found, text } : section.role === role ? [] : section,
    );
  const heading = role === 'introduction' ? 'Introduction' : 'Conclusion';
  const section: Section = { number: null, heading, level: 1, role, text, page: null };
  return role === 'introduction' ? [section, ...sections] : [...sections, section];
}

export function paperFromFields(fields: PaperFields, depth: Depth, parts: LearnedParts): Paper {
  if (!hasText(fields)) {
    throw new PapersiftError(
      'empty_document',
      `The paper has no text. Send a PDF, text, or JSON with one of the fields ${TEXT_FIELDS.join(', ')}.`,
    );
  }
  // Most of a crawl is titles and abstracts alone.
  if (!fields.text && !fields.introduction && !fields.conclusion) {
    const paper = emptyPaper();
    paper.title = asPrinted(fields.title ?? '') || null;
    paper.abstract = asPrinted(fields.abstract ?? '') || null;
    return paper;
  }
  const found = hasText({ text: fields.text })
    ? segment(textLayout(fields.text as string), depth, parts)
    : emptyPaper();
  const paper = {
    ...found,
    // A given introduction or conclusion replaces text in which citations were found.
    ...((fields.introduction || fields.conclusion) && { full: undefined }),
    title: asPrinted(fields.title ?? '') || found.title,
    abstract: asPrinted(fields.abstract ?? '') || found.abstract,
    sections: withSection(
      withSection(found.sections, 'introduction', fields.introduction),
      'conclusion',
      fields.conclusion,
    ),
  };
  const given = { ...emptyPaper(), sections: paper.sections };
  return found.opening || found.title ? paper : { ...paper, opening: firstWords(textOf(given, 'body'), OPENING_WORDS) };
}
