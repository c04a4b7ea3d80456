// A field for labels, which offers those that are known and takes each by the name that it is shown under too.
import { element, fill } from './dom.js';

export interface KnownLabel {
  label: string;
  name?: string;
}

export interface LabelPicker {
  node: HTMLElement;
  input: HTMLInputElement;
  offer(known: readonly KnownLabel[]): void;
  /** Throws if there is none, and for one that is not known until the person has said that it is meant as a new one. */
  labels(): string[];
  /** Empties the field. That a label was new says nothing of the next one. */
  reset(): void;
}

let pickers = 0;

function folded(text: string): string {
  return text.toLowerCase().replace(/\s/g, '');
}

export function labelPicker(caption: string): LabelPicker {
  const list = element('datalist', { id: `labels-${++pickers}` });
  const input = element('input', { name: 'label', required: true, autocomplete: 'off' });
  input.setAttribute('list', list.id);
  const isNew = element('input', { type: 'checkbox' });
  const asNew = element('label', { className: 'inline', hidden: true }, isNew, 'It is a new label');
  let known: readonly KnownLabel[] = [];
  const resolve = (typed: string): string => {
    const spellings = ({ label, name = label }: KnownLabel): string[] =>
      [label, name, `${name} ${label}`, `${name} (${label})`].map(folded);
    const found =
      known.find(({ label }) => folded(label) === folded(typed)) ??
      known.find((it) => spellings(it).includes(folded(typed)));
    if (found || isNew.checked || known.length === 0) return found?.label ?? typed;
    asNew.hidden = false;
    throw new Error(`There is no label "${typed}" yet. Choose one from the list, or tick "It is a new label".`);
  };
  return {
    node: element('span', { className: 'row' }, element('label', {}, caption, input), asNew, list),
    input,
    offer(labels): void {
      known = labels;
      fill(list, ...labels.map(({ label, name }) => new Option(name, label)));
    },
    labels(): string[] {
      const typed = input.value.split(';').flatMap((text) => text.trim() || []);
      if (typed.length === 0) throw new Error('Type at least one label.');
      return typed.map(resolve);
    },
    reset(): void {
      [input.value, isNew.checked, asNew.hidden] = ['', false, true];
    },
  };
}
