// The schemas of the requests and answers of the review routes and commands.
import { type Static, type TOptional, type TString, Type } from '@sinclair/typebox';
import { Explanation } from '../../core/learn/scoring/explanation.js';
import { Label } from '../../core/learn/scoring/model.js';
import { LabelScores, Metrics } from '../../core/metrics/figures.js';
import { Warning } from '../../core/paper/paper.js';
import { Name, nullable } from '../../core/paper/schema.js';
import { Next, Paging } from '../store/paging.js';

const text = (description: string): TOptional<TString> => Type.Optional(Type.String({ maxLength: 2000, description }));
const Labels = Type.Array(Type.String());

export const PapersQuery = Type.Object({
  q: text('words anywhere in a paper or its record; also "a phrase", prefix*, AND, OR, NOT, -word and brackets'),
  label: text('only papers with this label'),
  unlabelled: Type.Optional(Type.Boolean({ description: 'only papers with no labels' })),
  id: text('only the paper with this id'),
  like: text('the id of a paper: the most alike come first'),
  cites: text('the id of a paper: only those that cite it'),
  citedBy: text('the id of a paper: only those that it cites'),
  ...Paging.properties,
});

export const NextQuery = Type.Object({
  label: text('the label to look for; without it, the papers that would teach a model most'),
  q: text('words to start from, until a paper with the label is found'),
  recall: Type.Optional(
    Type.Number({
      minimum: 0.01,
      maximum: 1,
      description: "the share of the label's papers that must be found (default: 0.95)",
    }),
  ),
  limit: Type.Optional(Type.Integer({ minimum: 1, maximum: 10_000, description: 'how many to list (default: 10)' })),
  after: Paging.properties.after,
});

export const SortedQuery = Type.Object({
  model: Type.Optional(Type.String({ ...Name, description: "the model that sorts them (default: the corpus's name)" })),
  label: text('only the papers under this label'),
  unsorted: Type.Optional(Type.Boolean({ description: 'only the papers under no label' })),
  ...Paging.properties,
});

export const CompareQuery = Type.Object({
  versions: Type.Optional(
    Type.String({
      pattern: '^[1-9]\\d{0,8},[1-9]\\d{0,8}$',
      title: 'two version numbers, as in 1,2',
      description: 'two numbers, as in 1,2 (default: the active version and the newest other)',
    }),
  ),
  corpus: Type.Optional(
    Type.String({
      ...Name,
      description: 'the corpus to compare on (default: the corpora that the versions learned from)',
    }),
  ),
  ...Paging.properties,
});

const ListedPaper = Type.Object({
  id: Type.String(),
  title: nullable(Type.String()),
  abstract: nullable(Type.String(), 'The abstract, or the start of the text if there is none.'),
  authors: Type.Array(Type.String()),
  doi: nullable(Type.String()),
  labels: Labels,
  not: Type.Array(Type.String(), { description: 'The labels that it is known to lack.' }),
  note: nullable(Type.String(), "The note of the paper's latest decision."),
  labelNames: Type.Optional(
    Type.Record(Type.String(), Type.String(), {
      description: 'The display names of the labels that are listed with it, where the scheme gives them.',
    }),
  ),
});
export type ListedPaper = Static<typeof ListedPaper>;

const score = Type.Number({ description: 'From 0 to 1. It orders the papers, and is not a probability.' });
const suggested = Type.Array(Type.String(), { description: 'The labels that the other papers suggest, best first.' });

const PapersAnswer = Type.Object({
  papers: Type.Array(
    Type.Object({
      ...ListedPaper.properties,
      snippet: nullable(Type.String(), 'The words around the match. Null without a search.'),
    }),
  ),
  total: Type.Integer(),
  next: Next,
});

const NextAnswer = Type.Object({
  papers: Type.Array(
    Type.Object({
      ...ListedPaper.properties,
      score,
      suggested,
      duplicates: Type.Array(Type.String(), { description: 'The ids of its copies, which are never offered.' }),
      explanation: Explanation,
    }),
  ),
  progress: Type.Object(
    {
      labelled: Type.Integer(),
      found: nullable(
        Type.Integer(),
        'How many papers have the label. If no label was asked for, this, pValue and mayStop are null.',
      ),
      unlabelled: Type.Integer(),
      pValue: nullable(Type.Number(), 'The p-value of the hypothesis that the wanted recall has not been reached.'),
      mayStop: nullable(Type.Boolean(), 'Whether that hypothesis is rejected at 95% confidence.'),
    },
    { description: 'The copies of a paper count as one.' },
  ),
  curve: Type.Array(Type.Object({ labelled: Type.Integer(), found: Type.Integer() }), {
    description: 'The progress so far, for a plot.',
  }),
  warnings: Type.Array(Warning),
  next: Next,
});

const DoubtsAnswer = Type.Object({
  papers: Type.Array(Type.Object({ ...ListedPaper.properties, score, suggested })),
  total: Type.Integer(),
  next: Next,
});

const SortedAnswer = Type.Object({
  model: Type.String({ description: 'The version that sorted them.' }),
  labels: Type.Array(Type.Object({ ...Label.properties, papers: Type.Integer() })),
  unsorted: Type.Integer({ description: 'How many papers are under no label.' }),
  papers: Type.Array(
    Type.Object({
      ...ListedPaper.properties,
      suggested: Type.Array(Type.String(), { description: 'The labels that the model gives it, best first.' }),
      probability: nullable(Type.Number(), 'The probability of the first suggested label.'),
    }),
    {
      description:
        'A labelled paper is listed under its labels. An unlabelled paper is listed under its suggested labels, except any that it is known to lack. The most confident predictions come first.',
    },
  ),
  total: Type.Integer(),
  next: Next,
});

const CompareAnswer = Type.Object({
  versions: Type.Array(
    Type.Object({
      version: Type.Integer(),
      metrics: Metrics,
      labels: Type.Array(Type.Object({ label: Type.String(), ...LabelScores.properties })),
    }),
  ),
  papers: Type.Array(
    Type.Object({
      corpus: Type.String(),
      id: Type.String(),
      title: nullable(Type.String()),
      labels: Labels,
      answers: Type.Array(Labels, { description: 'The labels that each version gives, in the order of "versions".' }),
    }),
    { description: 'The papers on which the versions differ.' },
  ),
  compared: Type.Integer(),
  total: Type.Integer({ description: 'How many papers the versions differ on.' }),
  next: Next,
  warnings: Type.Array(Warning),
});

export const REVIEW_ANSWERS = {
  papers: PapersAnswer,
  next: NextAnswer,
  doubts: DoubtsAnswer,
  sorted: SortedAnswer,
  compare: CompareAnswer,
};
export type ReviewAnswer<Name extends keyof typeof REVIEW_ANSWERS> = Static<(typeof REVIEW_ANSWERS)[Name]>;
export type PapersQuery = Static<typeof PapersQuery>;
export type NextQuery = Static<typeof NextQuery>;
export type CompareQuery = Static<typeof CompareQuery>;
export type SortedQuery = Static<typeof SortedQuery>;
