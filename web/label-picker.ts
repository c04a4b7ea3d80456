// A field for labels, which offers those that match and takes each by any of its names.
import { element, fill } from './dom.js';
import { type FindLabels, findMeant, type KnownLabel, labelMeant, suggestionsFor } from './label-search.js';

export interface LabelPicker {
  node: HTMLElement;
  input: HTMLInputElement;
  /** Throws if there is none, and for one that is not known until the person has said that it is meant as a new one. */
  labels(): Promise<string[]>;
  /** The labels that it has at hand, and those that it has found. */
  found(): KnownLabel[];
  /** Empties the field. That a label was new says nothing of the next one. */
  reset(): void;
}

/** `atHand` are labels that the page has, which can be given while the service is out of reach. */
export function labelPicker(caption: string, find: FindLabels, atHand?: readonly KnownLabel[]): LabelPicker {
  const input = element('input', { name: 'label', required: true, autocomplete: 'off' });
  const isNew = element('input', { type: 'checkbox' });
  const asNew = element('label', { className: 'inline', hidden: true }, isNew, 'It is a new label');
  const chosen: KnownLabel[] = [];
  const suggestions = suggestionsFor(input, find, (it) => chosen.push(it));
  const resolve = async (typed: string): Promise<string> => {
    const known = labelMeant(typed, [...chosen, ...(atHand ?? [])]);
    if (known || atHand?.length === 0) return known?.label ?? typed;
    // Out of reach of the service, a label can still be given as a new one.
    const found = await findMeant(typed, (text) => find(text).catch(() => []));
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
    found: () => [...chosen, ...(atHand ?? [])],
    reset(): void {
      [input.value, isNew.checked, asNew.hidden] = ['', false, true];
      fill(suggestions);
    },
  };
}
