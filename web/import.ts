// Importing files: a preview to confirm, and then the import, which can be undone.
import type { ResponseOf } from '../src/http/schemas.js';
import { refreshAdmin } from './admin.js';
import { call, corpusPath } from './api.js';
import { action, byId, type Child, control, element, fill, onSubmit, problem, quiet } from './dom.js';
import { sortableTable } from './table.js';
import { counted, inPageWords } from './wording.js';

type Report = ResponseOf<'import'>;

const LISTED = 10;

function notesOf({ labelCounts, problems, problemCount, warnings }: Report): Child[] {
  const labels = Object.entries(labelCounts).sort((a, b) => b[1] - a[1]);
  const counts = labels.slice(0, LISTED).map(([label, count]) => `${label} (${count})`);
  return [
    quiet(labels.length > 0 ? `${counted(labels.length, 'label')}: ${counts.join(', ')}` : 'No labels.'),
    ...problems
      .slice(0, LISTED)
      .map(({ file, line, reason }) => problem(`${file}, line ${line}: ${inPageWords(reason)}`)),
    problemCount > LISTED && problem(`And ${counted(problemCount - LISTED, 'more problem')}.`),
    ...warnings.slice(0, LISTED).map(({ message }) => quiet(inPageWords(message))),
  ];
}

function previewOf({ preview = [], columns }: Report): HTMLElement {
  const names = new Set([...Object.values(columns), ...preview.flatMap(({ otherFields }) => otherFields)]);
  fill(byId('columns'), ...[...names].map((name) => new Option(name)));
  const heading = (name: string, column: string | undefined): string => (column ? `${name}, from "${column}"` : name);
  return sortableTable(
    [
      { name: heading('Title', columns.title), value: ({ title }) => title },
      { name: heading('Abstract', columns.abstract ?? columns.text), value: ({ abstract }) => abstract },
      { name: heading('Labels', columns.labels), value: ({ labels }) => labels.join('; ') },
    ],
    preview,
  ).node;
}

function resultOf(corpus: string, report: Report): Child[] {
  const { added, updated, relabelled, skipped, importId } = report;
  const undo = async (): Promise<Child[]> => {
    await call('DELETE', corpusPath(corpus, `imports/${importId}`));
    await refreshAdmin();
    return ['The import is undone.'];
  };
  return [
    element('p', {}, `${added} added, ${updated} updated (${relabelled} relabelled), ${skipped} skipped.`),
    ...notesOf(report),
    element(
      'p',
      { className: 'row' },
      element('a', { href: `#review?corpus=${corpus}` }, 'Review the papers'),
      action('Undo the import', undo),
    ),
  ];
}

async function preview({
  corpus,
  encoding,
  labels,
  labelField,
  label,
  ocr,
  ...named
}: Record<string, string>): Promise<Child[]> {
  const files = new FormData();
  for (const file of control('import', 'file').files ?? [])
    files.append(
      'file',
      encoding ? new Blob([file], { type: `application/octet-stream; charset=${encoding}` }) : file,
      file.name,
    );
  const map = Object.entries(named).map((pair) => pair.join('='));
  const options = { labelField, label, ocr, map: map.join(), unlabelled: labels === 'none' ? 'true' : undefined };
  const report = await call<Report>('POST', corpusPath(corpus, 'documents', { ...options, dryRun: 'true' }), files);
  const confirm = async (): Promise<Child[]> => {
    const done = await call<Report>('POST', corpusPath(corpus, 'documents', options), files);
    await refreshAdmin(corpus);
    fill(byId('import').querySelector('output') as HTMLElement, ...resultOf(corpus, done));
    return [];
  };
  return [
    element(
      'p',
      {},
      `This would add ${counted(report.added, 'paper')} to ${corpus}, update ${report.updated} and skip ${report.skipped}.`,
    ),
    previewOf(report),
    ...notesOf(report),
    action('Import', confirm, 'primary'),
  ];
}

export function setUpImporting(): void {
  const form = byId<HTMLFormElement>('import');
  onSubmit(form, preview);
  // A field that is out of sight is not sent, and a preview stands only for the fields as they were.
  form.oninput = (): void => {
    for (const part of form.querySelectorAll<HTMLElement>('[data-labels]')) {
      part.hidden = !part.dataset.labels?.includes(control('import', 'labels').value);
      (part.querySelector('input') as HTMLInputElement).disabled = part.hidden;
    }
    form.querySelector('output .primary')?.remove();
  };
}
