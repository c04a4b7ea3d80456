// Models as `/models` and `papersift models` show them.
import { type Static, Type } from '@sinclair/typebox';
import { versionName } from '../../core/analyze/question.js';
import { briefCard } from '../../core/learn/scoring/brief-card.js';
import { Card } from '../../core/learn/scoring/model.js';
import { Metrics } from '../../core/metrics/figures.js';
import { nullable, oneOf } from '../../core/paper/schema.js';
import { type ModelStore, ORIGINS, type StoredVersion } from '../store/models.js';

export const ModelSummary = Type.Object({
  name: Type.String(),
  activeVersion: Type.Integer(),
  model: Type.String({ description: 'The active version, as answers name it.' }),
  modelDigest: Type.String(),
  versions: Type.Array(
    Type.Object({
      version: Type.Integer(),
      active: Type.Boolean(),
      origin: oneOf(ORIGINS),
      parent: nullable(Type.Integer(), 'The version that was active when this one was trained.'),
      digest: Type.String(),
      createdAt: Type.String({ description: 'When the version was added to this data folder.' }),
      papers: Card.properties.papers,
      metrics: nullable(Metrics, 'Null if there were too few labelled papers to evaluate the version.'),
    }),
  ),
});
export type ModelSummary = Static<typeof ModelSummary>;

export const ModelDetail = Type.Object(
  { ...ModelSummary.properties, ...Card.properties },
  { description: "A model's versions, with the card of the active version." },
);
export type ModelDetail = Static<typeof ModelDetail>;

export function summarizeModel(store: ModelStore, name: string): ModelSummary {
  const key = store.find(name);
  const versions = store.versions(name).map(({ version, active, origin, parent, digest, createdAt, card }) => {
    return {
      version,
      active,
      origin,
      parent,
      digest,
      createdAt,
      papers: card.papers,
      metrics: card.evaluation?.metrics ?? null,
    };
  });
  return { name, activeVersion: key.version, model: versionName(key), modelDigest: key.digest, versions };
}

export function listModels(store: ModelStore): { models: ModelSummary[] } {
  return { models: store.names().map((name) => summarizeModel(store, name)) };
}

/** Describes a model in full. The top terms of a user's model may reveal its corpus, so only an admin sees them. */
export function describeModel(store: ModelStore, name: string, isAdmin: boolean): ModelDetail {
  const summary = summarizeModel(store, name);
  const { card: stored, origin } = store.active(name) as StoredVersion;
  // A version that an earlier release stored has its whole card in the database.
  const card = briefCard(stored);
  return { ...summary, ...card, topFeatures: isAdmin || origin === 'shipped' ? card.topFeatures : undefined };
}
