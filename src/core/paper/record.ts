// The bibliographic record of a paper, and of the works that it cites.
import { type Static, Type } from '@sinclair/typebox';
import { nullable } from './schema.js';

const text = nullable(Type.String());
const page = nullable(Type.Integer({ minimum: 1 }));

export const Person = Type.Object(
  { given: text, family: Type.String() },
  { description: 'An organisation has only a family name.' },
);
export type Person = Static<typeof Person>;

export const Publication = Type.Object({
  venue: text,
  year: nullable(Type.Integer()),
  volume: text,
  issue: text,
  pages: text,
});
export type Publication = Static<typeof Publication>;

const probability = nullable(Type.Number({ minimum: 0, maximum: 1 }));

export const Confidence = Type.Object(
  {
    title: probability,
    authors: probability,
    abstract: probability,
    year: probability,
    venue: probability,
    volume: probability,
    pages: probability,
    doi: probability,
    references: probability,
  },
  { description: 'For each value read from a PDF, the probability that it is entirely correct. The others are null.' },
);
export type Confidence = Static<typeof Confidence>;

export const Translation = Type.Object({ language: text, title: text, abstract: text });
export type Translation = Static<typeof Translation>;

export const AuthorDetails = Type.Object({
  name: Type.String(),
  ...Person.properties,
  affiliations: Type.Array(Type.String()),
  email: text,
  orcid: text,
});
export type AuthorDetails = Static<typeof AuthorDetails>;

export const Reference = Type.Object({
  text: Type.String(),
  authors: Type.Array(Person),
  editors: Type.Array(Person),
  title: text,
  ...Publication.properties,
  publisher: text,
  place: text,
  doi: text,
  arxiv: text,
  url: text,
});
export type Reference = Static<typeof Reference>;

export const Caption = Type.Object({
  kind: Type.Union([Type.Literal('figure'), Type.Literal('table')]),
  number: text,
  text: Type.String({ description: 'The caption without its label, such as "Figure 1."' }),
  page,
});
export type Caption = Static<typeof Caption>;

export const Footnote = Type.Object({ text: Type.String(), page });
export type Footnote = Static<typeof Footnote>;

export const Citation = Type.Object({
  start: Type.Integer({ description: "The citation's offset in the section's text, in UTF-16 code units." }),
  end: Type.Integer(),
  references: Type.Array(Type.Integer(), { description: 'Indexes into the references, from 0.' }),
});
export type Citation = Static<typeof Citation>;

export function emptyPublication(): Publication {
  return { venue: null, year: null, volume: null, issue: null, pages: null };
}

export function emptyConfidence(): Confidence {
  return {
    title: null,
    authors: null,
    abstract: null,
    year: null,
    venue: null,
    volume: null,
    pages: null,
    doi: null,
    references: null,
  };
}

export function emptyReference(entryText: string): Reference {
  return {
    text: entryText,
    authors: [],
    editors: [],
    title: null,
    ...emptyPublication(),
    publisher: null,
    place: null,
    doi: null,
    arxiv: null,
    url: null,
  };
}
