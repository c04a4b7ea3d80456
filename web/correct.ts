// Puts a paper into a corpus, with a decision that gives it the labels that it should have had.

import type { ClassifyAnswer } from '../src/core/analyze/answers.js';
import type { ResponseOf } from '../src/http/schemas.js';
import { call, importPath, token } from './api.js';
import { element, fill, onSubmit } from './dom.js';

/** Returns the labels as the corpus spells them. If they are refused, the corpus is left as it was. */
async function saveCorrection(corpus: string, file: File, labels: string[], ocr: boolean): Promise<string[]> {
  const path = `corpora/${encodeURIComponent(corpus)}`;
  const form = new FormData();
  form.append('file', file);
  const options = { unlabelled: 'true', ocr: `${ocr}` };
  const { importId, ids } = await call<ResponseOf<'import'>>('POST', importPath(corpus, options), form);
  try {
    const request = { decisions: ids.map((id) => ({ id, labels })) };
    return (await call<ResponseOf<'newDecisions'>>('POST', `${path}/decisions`, request)).decisions[0].labels;
  } catch (error) {
    await call('DELETE', `${path}/imports/${importId}`);
    throw error;
  }
}

export function correctionForm({ models, warnings }: ClassifyAnswer, file: File): HTMLElement {
  const known = element('datalist', { id: 'labels' });
  const suggest = async (): Promise<void> => {
    const { labels } = await call<ResponseOf<'model'>>('GET', `models/${corpus.value}`);
    fill(known, ...labels.map(({ label, name }) => new Option(name, label)));
  };
  const corpus = element(
    'select',
    { name: 'corpus', onchange: suggest },
    ...Object.keys(models).map((name) => new Option(name)),
  );
  const input = element('input', { name: 'label', required: true, autocomplete: 'off', onfocus: suggest });
  input.setAttribute('list', known.id);
  const row = element(
    'div',
    { className: 'row' },
    element('label', {}, 'Corpus of the model', corpus),
    element('label', {}, 'Right labels, with ; between', input),
    element('button', { type: 'submit' }, 'Save the correction'),
  );
  const form = element('form', { hidden: !token() }, element('h3', {}, 'Correct it'), row, known, element('output'));
  form.dataset.admin = '';
  onSubmit(form, async ({ corpus: name, label = '' }) => {
    const ocr = warnings.some(({ code }) => code === 'ocr_used');
    const saved = await saveCorrection(name, file, label.split(';'), ocr);
    return [
      `Saved in ${name} as ${saved.join(', ')}. `,
      element('a', { href: '#train' }, 'Retrain'),
      ' to learn from it.',
    ];
  });
  return form;
}
