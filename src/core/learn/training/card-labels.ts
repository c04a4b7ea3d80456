import { type DescribedLabel, nameInLanguage } from '../../paper/label.js';
import type { Label } from '../scoring/model.js';

/**
 * Gives each label its display name. That is its name in the corpus's language, unless it has a custom name that is not
 * one of its `names`.
 */
export function cardLabels(labels: readonly DescribedLabel[], language: string): Label[] {
  return labels.map(({ label, name, description: _, ...details }) => {
    const isChosen = name && !Object.values(details.names ?? {}).includes(name);
    return { label, name: (!isChosen && nameInLanguage(details, language)) || name || label, ...details };
  });
}
