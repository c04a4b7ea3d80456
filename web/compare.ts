// What changes between two versions of a model.
import type { ResponseBody } from '../src/http/schemas.js';
import { call } from './api.js';
import { type Child, element, quiet } from './dom.js';
import { type SortableColumn, sortableTable } from './table.js';
import { counted, fixed, signed } from './wording.js';

type VersionComparison = ResponseBody<'compare'>;

export async function comparison(model: string, numbers: readonly number[]): Promise<Child[]> {
  const { versions, papers, total, compared, warnings } = await call('GET /models/:name/compare', {
    name: model,
    query: { versions: numbers.join() },
  });
  const f1 = (label: string, at: number): number => versions[at].labels.find((it) => it.label === label)?.f1 ?? 0;
  const change = (label: string): number => f1(label, 1) - f1(label, 0);
  const labels = [...new Set(versions.flatMap((version) => version.labels.map(({ label }) => label)))];
  const figures: SortableColumn<string>[] = [
    { name: 'Label', value: (label) => label },
    ...numbers.map(
      (number, at): SortableColumn<string> => ({ name: `F1 of ${number}`, value: (label) => fixed(f1(label, at)) }),
    ),
    { name: 'Change', value: change, show: (label) => signed(change(label)) },
  ];
  const answers: SortableColumn<VersionComparison['papers'][number]>[] = [
    { name: 'Paper', value: ({ title, id }) => title ?? id },
    { name: 'Its labels', value: (paper) => paper.labels.join('; ') },
    ...numbers.map((number, at): (typeof answers)[number] => ({
      name: `Version ${number}`,
      value: (paper) => paper.answers[at].join('; ') || 'none',
    })),
  ];
  return [
    element('h3', {}, `From version ${numbers.join(' to ')}`),
    ...warnings.map(({ message }) => quiet(message)),
    sortableTable(
      figures,
      labels.sort((a, b) => change(a) - change(b)),
    ).node,
    element(
      'p',
      {},
      `They differ on ${total} of ${counted(compared, 'paper')}.`,
      total > papers.length && ` These are the first ${papers.length}.`,
    ),
    papers.length > 0 && sortableTable(answers, papers).node,
  ];
}
