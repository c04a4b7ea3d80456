// A paper given as JSON fields.

import { type Static, type TOptional, type TUnsafe, Type } from '@sinclair/typebox';
import { errorMessage, PapersiftError } from '../paper/errors.js';
import { sanitised } from '../paper/json.js';
import { emptyPaper, Id, normalisedPartText, type Paper, type Section } from '../paper/paper.js';
import { checker } from '../paper/schema.js';
import { OPENING_WORDS } from '../segment/front/front.js';
import { textLayout } from '../segment/layout/text-layout.js';
import type { LearnedParts } from '../segment/parts.js';
import { type Depth, segment } from '../segment/segment.js';
import { asPrinted, firstWords } from '../text/normalise.js';

function optionalText(description?: string): TOptional<TUnsafe<string | null>> {
  return Type.Optional(Type.Unsafe<string | null>({ type: ['string', 'null'], ...(description && { description }) }));
}

/** The example that the routes' OpenAPI descriptions show. */
export const EXAMPLE_PAPER = {
  title: 'Star formation in dwarf galaxies at high redshift',
  abstract: 'We measure how fast stars form in two hundred dwarf galaxies, from their ultraviolet light.',
};

export const PaperFields = Type.Object(
  {
    id: Type.Optional(Type.Unsafe<Id | null>({ ...Id, type: ['string', 'integer', 'null'] })),
    title: optionalText(),
    abstract: optionalText(),
    introduction: optionalText(),
    conclusion: optionalText(),
    text: optionalText('The full text. The other fields win over what is found in it.'),
  },
  { description: 'Other fields are ignored, and null counts as absent.', examples: [EXAMPLE_PAPER] },
);
export type PaperFields = Static<typeof PaperFields>;

export const TEXT_FIELDS = ['title', 'abstract', 'introduction', 'conclusion', 'text'] as const;

export const checkFields = checker(PaperFields, { subject: 'the paper' });

/** Parses and sanitises a request's JSON. A syntax error becomes a `PapersiftError` that suggests a fix. */
export function parseJson(json: string): unknown {
  try {
    return sanitised(JSON.parse(json));
  } catch (error) {
    if (error instanceof PapersiftError) throw error;
    const advice = /\} *[\r\n]+ *\{/.test(json.slice(0, 100_000))
      ? 'For one paper on each line, send it as a batch (application/x-ndjson) and end each line with LF or CRLF.'
      : 'Send one JSON object, with quotes and line breaks in its strings escaped.';
    throw new PapersiftError('invalid_request', `The JSON is broken: ${errorMessage(error)}. ${advice}`);
  }
}

/** Whether any text field has a visible character. */
export function hasText(fields: PaperFields): boolean {
  return TEXT_FIELDS.some((name) => /[^\s\p{Cc}\p{Cf}]/u.test(fields[name] ?? ''));
}

/**
 * Puts the caller's introduction or conclusion in place of the sections with that role, or adds it as a new section. If
 * the caller's text is empty, the sections are returned unchanged.
 */
export function withSection(
  sections: Section[],
  role: 'introduction' | 'conclusion',
  replacement: string | null | undefined,
): Section[] {
  const text = asPrinted(replacement ?? '');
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
  // A fast path, since most papers from a crawler have only a title and an abstract.
  if (!fields.text && !fields.introduction && !fields.conclusion) {
    const paper = emptyPaper();
    paper.title = asPrinted(fields.title ?? '') || null;
    paper.abstract = asPrinted(fields.abstract ?? '') || null;
    return paper;
  }
  const segmented = hasText({ text: fields.text })
    ? segment(textLayout(fields.text as string), depth, parts)
    : emptyPaper();
  const paper = {
    ...segmented,
    // The full record's citations point into text that the caller's sections replace, so the record is dropped.
    ...((fields.introduction || fields.conclusion) && { full: undefined }),
    title: asPrinted(fields.title ?? '') || segmented.title,
    abstract: asPrinted(fields.abstract ?? '') || segmented.abstract,
    sections: withSection(
      withSection(segmented.sections, 'introduction', fields.introduction),
      'conclusion',
      fields.conclusion,
    ),
  };
  const sectionsOnly = { ...emptyPaper(), sections: paper.sections };
  return segmented.opening || segmented.title
    ? paper
    : { ...paper, opening: firstWords(normalisedPartText(sectionsOnly, 'body'), OPENING_WORDS) };
}
