// The schemas of the paper routes' answers, from which the TypeScript types and openapi.yaml are derived.

import { type Static, Type } from '@sinclair/typebox';
import { Chunk } from '../formats/markdown/chunks.js';
import { KEYPHRASE_METHODS } from '../keyphrases/extract.js';
import { Explanation } from '../learn/scoring/explanation.js';
import { BodyBlock, PageSize, PaperTable } from '../paper/body.js';
import { LabelDetails } from '../paper/label.js';
import { Id, Identifiers, Section, Warning } from '../paper/paper.js';
import {
  AuthorDetails,
  Caption,
  Citation,
  Confidence,
  Footnote,
  Publication,
  Reference,
  Translation,
} from '../paper/record.js';
import { nullable, oneOf } from '../paper/schema.js';

const Probability = Type.Number({ minimum: 0, maximum: 1 });
const common = { id: Type.Optional(Id), warnings: Type.Array(Warning) };
const explanation = Type.Optional(
  Type.Record(Type.String(), Explanation, {
    description:
      'With ?explain=true: for each model, the words for and against its label (`cs`, `paper` or the likeliest one).',
  }),
);
const byModel = {
  explanation,
  model: Type.String({ description: 'The version that answered.', examples: ['is-cs@1'] }),
  modelDigest: Type.String({ description: "A hash of that version's content, the same on every machine." }),
};
const csVerdict = {
  isCs: nullable(Type.Boolean(), 'Null when the model abstains. A warning says why.'),
  csProbability: nullable(Probability),
};
const PaperVerdict = Type.Object({
  isResearchPaper: nullable(Type.Boolean(), 'Null for input that has no layout.'),
  researchPaperProbability: nullable(Probability),
});
const frontMatter = {
  title: nullable(Type.String()),
  authors: Type.Array(Type.String()),
  abstract: nullable(Type.String()),
  keywords: Type.Array(Type.String(), { description: 'The keywords that the authors gave.' }),
  authorDetails: Type.Array(AuthorDetails, { description: 'In the order of the authors.' }),
  identifiers: Identifiers,
  publication: Publication,
  translations: Type.Array(Translation, {
    description: 'The title and the abstract in other languages, where the paper prints them.',
  }),
  confidence: Confidence,
  pages: nullable(Type.Integer()),
};
const CitingSection = Type.Object({ ...Section.properties, citations: Type.Array(Citation) });
const FullParts = Type.Object({
  references: Type.Array(Type.String()),
  parsedReferences: Type.Array(Reference, { description: 'One for each of the references.' }),
  captions: Type.Array(Caption),
  footnotes: Type.Array(Footnote),
  tables: Type.Array(PaperTable),
  blocks: Type.Optional(Type.Array(BodyBlock, { description: 'With ?blocks=true: the body, in reading order.' })),
  pageSizes: Type.Optional(
    Type.Array(PageSize, { description: "With ?blocks=true: the sizes of a PDF's pages, in points." }),
  ),
});
const phrases = {
  keyphrases: Type.Array(Type.Object({ phrase: Type.String(), score: Type.Number() }), { description: 'Best first.' }),
  subtopics: Type.Array(Type.String()),
};

export const ScoredLabel = Type.Object({
  label: Type.String(),
  name: Type.String(),
  probability: Probability,
  notation: LabelDetails.properties.notation,
});
export type ScoredLabel = Static<typeof ScoredLabel>;

export const IsCsAnswer = Type.Object({
  ...csVerdict,
  ...Type.Partial(PaperVerdict).properties,
  ...byModel,
  ...common,
});
export type IsCsAnswer = Static<typeof IsCsAnswer>;

export const CategorizeAnswer = Type.Object({
  labels: Type.Array(ScoredLabel, {
    description: 'The assigned labels, best first. If there are none, a warning says why.',
  }),
  ranking: Type.Array(ScoredLabel, { description: 'The likeliest labels, best first.' }),
  decidedBy: nullable(
    Type.String(),
    'What decided the labels: the decision rule, the back-off stage or `scope`. Null when the model abstains.',
  ),
  ...byModel,
  ...common,
});
export type CategorizeAnswer = Static<typeof CategorizeAnswer>;

export const SegmentAnswer = Type.Object({
  ...frontMatter,
  sections: Type.Array(CitingSection),
  ...FullParts.properties,
  ...common,
});
export type SegmentAnswer = Static<typeof SegmentAnswer>;

export const ChunksAnswer = Type.Object({ chunks: Type.Array(Chunk), ...common });
export type ChunksAnswer = Static<typeof ChunksAnswer>;

export const ReferencesAnswer = Type.Object({ references: Type.Array(Reference), warnings: common.warnings });
export type ReferencesAnswer = Static<typeof ReferencesAnswer>;

export const KeyphrasesAnswer = Type.Object({ ...phrases, method: oneOf(KEYPHRASE_METHODS), ...common });
export type KeyphrasesAnswer = Static<typeof KeyphrasesAnswer>;

export const ClassifyAnswer = Type.Object({
  ...frontMatter,
  language: nullable(Type.String(), 'A BCP 47 tag.'),
  ...PaperVerdict.properties,
  ...csVerdict,
  categories: Type.Record(Type.String(), Type.Array(ScoredLabel), {
    description: "The labels that each model assigned, by the model's name.",
  }),
  ...phrases,
  sections: Type.Array(
    Type.Object({ ...Section.properties, ...Type.Partial(Type.Pick(CitingSection, ['text', 'citations'])).properties }),
  ),
  ...Type.Partial(FullParts).properties,
  explanation,
  models: Type.Record(Type.String(), Type.String(), { description: "The version that answered, by the model's name." }),
  ...common,
});
export type ClassifyAnswer = Static<typeof ClassifyAnswer>;

export interface Answers {
  'is-cs': IsCsAnswer;
  categorize: CategorizeAnswer;
  segment: SegmentAnswer;
  keyphrases: KeyphrasesAnswer;
  classify: ClassifyAnswer;
}

export type Route = keyof Answers;
export type Answer = Answers[Route];
