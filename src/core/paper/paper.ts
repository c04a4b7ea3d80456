import { type Static, Type } from '@sinclair/typebox';
import type { LinkedBlock, PageSize, PaperTable } from './body.js';
import type {
  AuthorDetails,
  Caption,
  Citation,
  Confidence,
  Footnote,
  Publication,
  Reference,
  Translation,
} from './record.js';
import { nullable, oneOf } from './schema.js';

export const Role = oneOf([
  'introduction',
  'related-work',
  'method',
  'results',
  'discussion',
  'conclusion',
  'acknowledgements',
  'appendix',
  'other',
]);
export type Role = Static<typeof Role>;

export const Section = Type.Object({
  number: nullable(Type.String(), 'As the paper writes it: "2.1", "IV", "A".'),
  heading: Type.String({ description: 'Without its number. Empty for text before the first heading.' }),
  level: Type.Integer({ minimum: 1 }),
  role: Role,
  text: Type.String({
    description: 'The text up to the next heading of any level. A blank line separates paragraphs.',
  }),
  page: nullable(Type.Integer({ minimum: 1 }), 'Null for input that has no pages.'),
});
export type Section = Static<typeof Section>;

/** A section without its text. */
export type SectionHead = Omit<Section, 'text'>;

export const Id = Type.Unsafe<string | number>({
  type: ['string', 'integer'],
  minimum: Number.MIN_SAFE_INTEGER,
  maximum: Number.MAX_SAFE_INTEGER,
  description: "The caller's own name for the paper, echoed in the answer.",
});
export type Id = Static<typeof Id>;

export const Identifiers = Type.Object({ doi: nullable(Type.String()), arxiv: nullable(Type.String()) });
export type Identifiers = Static<typeof Identifiers>;

export const SuggestedOption = Type.Optional(
  Type.String({
    description: 'The option or setting that would fix the problem.',
    examples: ['labelField', 'maxPdfBytes'],
  }),
);

export const Warning = Type.Object({ code: Type.String(), message: Type.String(), option: SuggestedOption });
export type Warning = Static<typeof Warning>;

/** The schema of an error inside a batch line or a job. */
export const ListedFailure = Type.Object({ code: Type.String(), detail: Type.String(), option: SuggestedOption });

export const Structure = Type.Record(Type.String(), Type.Number(), {
  description: "Counts that describe how a PDF's opening pages are laid out.",
});
export type Structure = Static<typeof Structure>;

/**
 * The parts of a paper that are read only on request. These sections keep superscript citations, which the sections
 * that models read leave out.
 */
export interface FullRecord {
  /** In reading order. The sections' text and the footnotes are derived from the blocks. */
  blocks: LinkedBlock[];
  tables: PaperTable[];
  /** Empty for input that is not a PDF. */
  pageSizes: PageSize[];
  sections: (Section & { citations: Citation[] })[];
  parsedReferences: Reference[];
  captions: Caption[];
  footnotes: Footnote[];
  /** Problems that came up in reading the full record. */
  warnings: Warning[];
}

/** The common form of every input. Its text is in NFC. Later stages do not know which format it came from. */
export interface Paper {
  title: string | null;
  authors: string[];
  abstract: string | null;
  keywords: string[];
  identifiers: Identifiers;
  /** The first words after the title. Models read them in place of an abstract that was not found. */
  opening: string;
  /** Set where the text is English and the only abstract is not. Models then read the opening. */
  abstractIsTranslated?: boolean;
  sections: Section[];
  references: string[];
  /** This field and the next four are absent if the input lacks them, or was not read deeply enough to find them. */
  publication?: Publication;
  authorDetails?: AuthorDetails[];
  translations?: Translation[];
  confidence?: Confidence;
  full?: FullRecord;
  pages: number | null;
  /** Null for anything but a PDF, and empty for one whose layout could not be read. */
  structure: Structure | null;
  /** The language of the title and abstract, if the reader has already detected it. */
  language?: string | null;
  /** Problems that came up in reading the paper. */
  warnings: Warning[];
}

export function emptyPaper(): Paper {
  return {
    title: null,
    authors: [],
    abstract: null,
    keywords: [],
    identifiers: { doi: null, arxiv: null },
    opening: '',
    sections: [],
    references: [],
    pages: null,
    structure: null,
    warnings: [],
  };
}

/** The parts of a paper that a model can read. */
export const PARTS = ['title', 'abstract', 'introduction', 'conclusion', 'body', 'structure'] as const;
export type Part = (typeof PARTS)[number];

/** Whether these parts all come from a paper's opening pages, so that the rest need not be read. */
export function isOpeningOnly(parts: readonly Part[]): boolean {
  return parts.every((part) => part === 'title' || part === 'abstract' || part === 'structure');
}

/** Whether these parts include one that the table of word vectors reads. */
export function hasTitleOrAbstract(parts: readonly Part[]): boolean {
  return parts.includes('title') || parts.includes('abstract');
}

/** Compares lengths because Node counts bytes many at a time, whereas a regular expression tests each character. */
export function isAscii(text: string): boolean {
  return Buffer.byteLength(text) === text.length;
}

/** The text of one part as models read it, in NFKC. It is empty where the paper lacks the part. */
export function normalisedPartText(paper: Paper, part: Part): string {
  const text = printedPartText(paper, part);
  return isAscii(text) ? text : text.normalize('NFKC');
}

/** The text of one part, without NFKC normalisation. The opening stands in for a missing or translated abstract. */
export function printedPartText(paper: Paper, part: Part): string {
  if (part === 'structure') return '';
  if (part === 'title') return paper.title ?? '';
  if (part === 'abstract') return paper.abstractIsTranslated ? paper.opening : (paper.abstract ?? paper.opening);
  const sections = part === 'body' ? paper.sections : paper.sections.filter(({ role }) => role === part);
  return sections
    .map(({ text }) => text)
    .filter(Boolean)
    .join('\n\n');
}

/** A section for text that has no heading. */
export function unheadedSection(text: string): Section {
  return { number: null, heading: '', level: 1, role: 'other', text, page: null };
}
