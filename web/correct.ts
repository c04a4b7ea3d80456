// Puts a paper, with the labels that it should have had, into a corpus.
import type { ClassifyAnswer } from '../src/analyze/answers.js';
import type { ImportReport } from '../src/corpus/import.js';
import type { ModelDetail } from '../src/registry/describe.js';
import { call, importPath, token } from './api.js';
import { element, fill, onSubmit } from './dom.js';

export function correctionForm({ models, warnings }: ClassifyAnswer, file: File): HTMLElement {
  const known = element('datalist', { id: 'labels' });
  const suggest = async (): Promise<void> => {
    const { labels } = await call<ModelDetail>('GET', `models/${corpus.value}`);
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
    const ocr = `${warnings.some(({ code }) => code === 'ocr_used')}`;
    const report = await call<ImportReport>('POST', importPath(name, { label, ocr }), file);
    return [
      `Saved in ${name} as ${Object.keys(report.labelCounts).join(', ')}. `,
      element('a', { href: '#train' }, 'Retrain'),
      ' to learn from it.',
    ];
  });
  return form;
}
