import type { KeyphraseMethod } from '../keyphrases/extract.js';
import type { Model } from '../learn/scoring/model.js';
import { isOpeningOnly } from '../paper/paper.js';
import type { Depth } from '../segment/segment.js';
import type { Route } from './answers.js';

export interface VersionKey {
  name: string;
  version: number;
  digest: string;
  origin: 'shipped' | 'trained' | 'imported';
}

export interface Version extends VersionKey {
  model: Model;
}

export interface CategoryModel<V> {
  model: V;
  /** Consulted only when an earlier model gave this label. */
  when?: string;
}

/**
 * Whether to explain verdicts. `shipped` explains only the shipped models. It applies to clients with no token, since
 * the words of a user's model reveal what its corpus contains.
 */
export type ExplainMode = boolean | 'shipped';

/** Whether an answer includes the blocks. `linked` blocks also keep the data that Markdown, chunks and TEI need. */
export type BlockDetail = boolean | 'linked';

/** What a request asks about each of its papers. `V` is how models are represented: by name, or loaded. */
export type Question<V = Version> =
  | { route: 'is-cs'; explain?: ExplainMode; model: V; paperModel: V; threshold?: number; prior?: number }
  | { route: 'categorize'; explain?: ExplainMode; model: V; limit: number; threshold?: number; language?: string }
  | { route: 'segment'; blocks?: BlockDetail }
  | { route: 'keyphrases'; method: KeyphraseMethod; limit: number }
  | {
      route: 'classify';
      explain?: ExplainMode;
      model: V;
      paperModel: V;
      categories: CategoryModel<V>[];
      full: boolean;
      blocks?: BlockDetail;
    };

export type RouteQuestion<R extends Route, V = Version> = Question<V> & { route: R };

/** Returns the same question with each model converted to another representation. */
export function mapModels<A, B>(
  question: RouteQuestion<'classify', A>,
  convert: (model: A) => B,
): RouteQuestion<'classify', B>;
export function mapModels<A, B>(question: Question<A>, convert: (model: A) => B): Question<B>;
export function mapModels<A, B>(question: Question<A>, convert: (model: A) => B): Question<B> {
  switch (question.route) {
    case 'segment':
    case 'keyphrases':
      return question;
    case 'classify': {
      const categories = question.categories.map((category) => ({ ...category, model: convert(category.model) }));
      return { ...question, model: convert(question.model), paperModel: convert(question.paperModel), categories };
    }
    case 'is-cs':
      return { ...question, model: convert(question.model), paperModel: convert(question.paperModel) };
    case 'categorize':
      return { ...question, model: convert(question.model) };
  }
}

export function listQuestionModels<V>(question: Question<V>): V[] {
  const models: V[] = [];
  mapModels(question, (model) => models.push(model));
  return models;
}

export function versionName({ name, version }: Pick<Version, 'name' | 'version'>): string {
  return `${name}@${version}`;
}

/** How much of a paper must be read to answer a question. */
export function depthFor(question: Question): Depth {
  if (question.route === 'segment' || (question.route === 'classify' && question.full)) return 'full';
  if (question.route !== 'is-cs' && question.route !== 'categorize') return 'whole';
  const versions = question.route === 'is-cs' ? [question.model, question.paperModel] : [question.model];
  return versions.every(({ model }) => isOpeningOnly(model.card.recipe.features.parts)) ? 'opening' : 'whole';
}
