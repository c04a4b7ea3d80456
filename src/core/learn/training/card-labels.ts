import { type DescribedLabel, nameIn } from '../../paper/label.js';
import type { Label } from '../scoring/model.js';

/** Of a label that goes by one of its `names`, a model shows the one in the language of its corpus. */
export function cardLabels(labels: readonly DescribedLabel[], language: string): Label[] {
  return labels.map(({ label, name, description: _, ...details }) => {
    const isChosen = name && !Object.values(details.names ?? {}).includes(name);
    return { label, name: (!isChosen && nameIn(details, language)) || name || label, ...details };
  });
}
