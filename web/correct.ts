// Puts a paper into a corpus, with a decision that gives it the labels that it should have had.

import type { ClassifyAnswer } from '../src/core/analyze/answers.js';
import type { ResponseOf } from '../src/http/schemas.js';
import { call, corpusPath, token } from './api.js';
import { element, onSubmit } from './dom.js';
import { labelPicker } from './label-picker.js';

/** Returns the labels as the corpus spells them. If they are refused, the corpus is left as it was. */
async function saveCorrection(corpus: string, file: File, labels: string[], ocr: boolean): Promise<string[]> {
  const form = new FormData();
  form.append('file', file);
  const options = { unlabelled: 'true', ocr: `${ocr}` };
  const { importId, ids } = await call<ResponseOf<'import'>>('POST', corpusPath(corpus, 'documents', options), form);
  try {
    const request = { decisions: ids.map((id) => ({ id, labels })) };
    return (await call<ResponseOf<'newDecisions'>>('POST', corpusPath(corpus, 'decisions'), request)).decisions[0]
      .labels;
  } catch (error) {
    await call('DELETE', corpusPath(corpus, `imports/${importId}`));
    throw error;
  }
}

/** The corpus of a model's own name holds its corrections, whichever corpus the model learned from. */
export function correctionForm({ models, categories, warnings }: ClassifyAnswer, file: File): HTMLElement {
  const picker = labelPicker('Right labels, with ; between');
  const offer = async (): Promise<void> =>
    picker.offer((await call<ResponseOf<'model'>>('GET', `models/${model.value}`)).labels);
  // A person who asked one model for categories means that one.
  const asked = Object.keys(categories).length === 1 ? Object.keys(categories)[0] : 'is-cs';
  const model = element(
    'select',
    { name: 'model' },
    ...Object.keys(models).map((name) => new Option(name, name, false, name === asked)),
  );
  picker.input.onfocus = (): Promise<void> => offer().catch(() => {});
  const row = element(
    'div',
    { className: 'row' },
    element('label', {}, 'Model', model),
    picker.node,
    element('button', { type: 'submit' }, 'Save the correction'),
  );
  const form = element('form', { hidden: !token() }, element('h3', {}, 'Correct it'), row, element('output'));
  form.dataset.admin = '';
  onSubmit(form, async ({ model: name }) => {
    await offer();
    const saved = await saveCorrection(
      name,
      file,
      picker.labels(),
      warnings.some(({ code }) => code === 'ocr_used'),
    );
    return [
      `Saved for ${name} as ${saved.join(', ')}. `,
      element('a', { href: `#train?corpus=${name}` }, 'Retrain'),
      ' to learn from it.',
    ];
  });
  return form;
}
