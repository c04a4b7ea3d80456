// The form that corrects a model by giving a paper its right labels.

import type { ClassifyAnswer } from '../src/core/analyze/answers.js';
import { call, filesToFormData } from './api.js';
import { element, onSubmit } from './dom.js';
import { labelPicker } from './label-picker.js';
import { modelLabels } from './label-search.js';
import type { PaperFile } from './record.js';
import { state } from './state.js';

export function correctionForm({ models, categories }: ClassifyAnswer, { file, ocr }: PaperFile): HTMLElement {
  const picker = labelPicker(
    'Right labels, with ; between',
    modelLabels(() => model.value),
  );
  // If the user asked exactly one model for categories, the correction is most likely for that model.
  const asked = Object.keys(categories).length === 1 ? Object.keys(categories)[0] : 'is-cs';
  const model: HTMLSelectElement = element(
    'select',
    { name: 'model' },
    ...Object.keys(models).map((name) => new Option(name, name, false, name === asked)),
  );
  const row = element(
    'div',
    { className: 'row' },
    element('label', {}, 'Model', model),
    picker.node,
    element('button', { type: 'submit' }, 'Save the correction'),
  );
  const form = element('form', { hidden: !state.token.get() }, element('h3', {}, 'Correct it'), row, element('output'));
  form.dataset.admin = '';
  onSubmit(form, async ({ model: name }) => {
    const query = { label: JSON.stringify(await picker.labels()), ocr };
    const [{ corpus, labels }] = (
      await call('POST /models/:name/corrections', { name, query, body: filesToFormData([file]) })
    ).decisions;
    picker.reset();
    return [
      `Saved in the corpus ${corpus} as ${labels.join(', ')}. `,
      element('a', { href: `#train?corpus=${corpus}&model=${name}` }, 'Retrain'),
      ' to learn from it.',
    ];
  });
  return form;
}
