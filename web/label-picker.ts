// An input for labels, which suggests matching labels and accepts a label under any of its names.
import { element, fill } from './dom.js';
import { type FindLabels, type KnownLabel, matchTypedLabel, searchTypedLabel, suggestionsFor } from './label-search.js';

export interface LabelPicker {
  node: HTMLElement;
  input: HTMLInputElement;
  /** The typed labels. Throws if the field is empty, or if a label is unknown and the user has not marked it as new. */
  labels(): Promise<string[]>;
  /** The labels that the picker was given, and those that it has looked up since. */
  found(): KnownLabel[];
  /** Empties the field, and clears the "new label" tick, which must not carry over to the next label. */
  reset(): void;
}

/** `loadedLabels` are labels that the page already has, which can be chosen while the service is unreachable. */
export function labelPicker(caption: string, find: FindLabels, loadedLabels?: readonly KnownLabel[]): LabelPicker {
  const input = element('input', { name: 'label', required: true, autocomplete: 'off' });
  const isNew = element('input', { type: 'checkbox' });
  const asNew = element('label', { className: 'inline', hidden: true }, isNew, 'It is a new label');
  const chosen: KnownLabel[] = [];
  const suggestions = suggestionsFor(input, find, (it) => chosen.push(it));
  const resolve = async (typed: string): Promise<string> => {
    const known = matchTypedLabel(typed, [...chosen, ...(loadedLabels ?? [])]);
    if (known || loadedLabels?.length === 0) return known?.label ?? typed;
    // If the service is unreachable, the label can still be given as a new one.
    const found = await searchTypedLabel(typed, (text) => find(text).catch(() => []));
    if (found) chosen.push(found);
    if (found || isNew.checked) return found?.label ?? typed;
    asNew.hidden = false;
    throw new Error(`There is no label "${typed}" yet. Choose one from the list, or tick "It is a new label".`);
  };
  return {
    node: element('span', { className: 'row' }, element('label', {}, caption, input), asNew, suggestions),
    input,
    async labels(): Promise<string[]> {
      const typed = input.value.split(';').flatMap((text) => text.trim() || []);
      if (typed.length === 0) throw new Error('Type at least one label.');
      return Promise.all(typed.map(resolve));
    },
    found: () => [...chosen, ...(loadedLabels ?? [])],
    reset(): void {
      [input.value, isNew.checked, asNew.hidden] = ['', false, true];
      fill(suggestions);
    },
  };
}
