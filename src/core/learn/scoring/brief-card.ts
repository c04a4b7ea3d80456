// Shortens a model's card for listing and display. The model's file has the whole card.
import { keepCommonestLabels, MOST_LISTED_LABELS, namedLanguages } from '../../paper/label.js';
import type { Card } from './model.js';

/** If a model has very many labels, keeps only those that the most held-out papers have. */
export function briefCard(card: Card): Card {
  const { labels, evaluation, thresholds, topFeatures } = card;
  if (labels.length <= MOST_LISTED_LABELS) return card;
  const supports = new Map(evaluation?.labels.map(({ label, support }) => [label, support]));
  const kept = keepCommonestLabels([...labels.keys()], (number) => supports.get(labels[number].label) ?? 0);
  const listed = new Set(kept.map((number) => labels[number].label));
  return {
    ...card,
    labels: kept.map((number) => labels[number]),
    labelCount: labels.length,
    nameLanguages: namedLanguages(labels),
    thresholds: thresholds && kept.map((number) => thresholds[number]),
    topFeatures: topFeatures && kept.map((number) => topFeatures[number]),
    evaluation: evaluation && { ...evaluation, labels: evaluation.labels.filter(({ label }) => listed.has(label)) },
  };
}

/** How many labels the model has, including those that a brief card leaves out. */
export function countCardLabels({ labels, labelCount = labels.length }: Card): number {
  return labelCount;
}

/** The languages in which the labels have names. */
export function listNameLanguages({ labels, nameLanguages }: Card): string[] {
  return nameLanguages ?? namedLanguages(labels);
}
