// The import form. It shows a preview to confirm, and then runs the import, which can be undone.
import type { ResponseBody } from '../src/http/schemas.js';
import { refreshAdmin } from './admin.js';
import { call, filesToFormData, newKey, Refusal } from './api.js';
import { action, byId, type Child, control, element, fill, onSubmit, problem, quiet } from './dom.js';
import { undoImport } from './history.js';
import { sortableTable } from './table.js';
import { counted, withField } from './wording.js';

type Report = ResponseBody<'import'>;

const LISTED = 10;

export function importNotesView({ labelCount, labelCounts, problems, problemCount, warnings }: Report): Child[] {
  const labels = Object.entries(labelCounts).sort((a, b) => b[1] - a[1]);
  const counts = labels.slice(0, LISTED).map(([label, count]) => `${label} (${count})`);
  return [
    quiet(labels.length > 0 ? `${counted(labelCount, 'label')}: ${counts.join(', ')}` : 'No labels.'),
    ...problems
      .slice(0, LISTED)
      .map(({ file, line, reason, option }) => problem(`${file}, line ${line}: ${withField(reason, option)}`)),
    problemCount > LISTED && problem(`And ${counted(problemCount - LISTED, 'more problem')}.`),
    ...warnings.slice(0, LISTED).map(({ message, option }) => quiet(withField(message, option))),
    warnings.length > LISTED &&
      element(
        'details',
        {},
        element('summary', {}, counted(warnings.length - LISTED, 'more warning')),
        ...warnings.slice(LISTED).map(({ message }) => quiet(message)),
      ),
  ];
}

function previewTable({ preview = [], columns }: Report): HTMLElement {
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

function importResultView(corpus: string, report: Report): Child[] {
  const { added, updated, relabelled, skipped, importId } = report;
  const undo = async (): Promise<Child[]> => {
    await undoImport(corpus, importId as number);
    return ['The import is undone.'];
  };
  return [
    element('p', {}, `${added} added, ${updated} updated (${relabelled} relabelled), ${skipped} skipped.`),
    ...importNotesView(report),
    element(
      'p',
      { className: 'row' },
      element('a', { href: `#review?corpus=${corpus}` }, 'Review the papers'),
      action('Undo the import', undo),
    ),
  ];
}

/** Rethrows an error with a hint that names the form field that would fix it. */
function pointAtField(error: unknown): never {
  throw error instanceof Refusal ? new Error(withField(error.message, error.failure.option)) : error;
}

/** Counts changes to the form. A preview is valid only until the next change. */
let edits = 0;
const CHANGED = 'The form has changed. Press Preview to see what it would do now.';

async function preview({
  corpus: name,
  encoding,
  labels,
  labelField,
  label,
  ocr,
  ...named
}: Record<string, string>): Promise<Child[]> {
  const [body, editsBefore] = [filesToFormData(control('import', 'file').files ?? []), edits];
  const map = Object.entries(named).map((pair) => pair.join('='));
  const query = { labelField, label, encoding, ocr: Boolean(ocr), map: map.join(), unlabelled: labels === 'none' };
  const report = await call('POST /corpora/:name/documents', { name, body, query: { ...query, dryRun: true } }).catch(
    pointAtField,
  );
  if (edits !== editsBefore) return [quiet(CHANGED)];
  // Each preview has one idempotency key, so pressing Import again after a lost answer stores nothing twice.
  const request = { name, body, query: { ...query, revision: report.revision }, key: newKey() };
  const confirm = async (): Promise<Child[]> => {
    const done = await call('POST /corpora/:name/documents', request).catch(pointAtField);
    fill(byId('import').querySelector('output') as HTMLElement, ...importResultView(name, done));
    await refreshAdmin(name);
    return [];
  };
  const { added, updated, relabelled, skipped } = report;
  return [
    element('p', {}, `This would add ${counted(added, 'paper')} to ${name}, update ${updated} and skip ${skipped}.`),
    relabelled > 0 &&
      element('p', {}, element('strong', {}, `It would replace the labels of ${counted(relabelled, 'paper')}.`)),
    previewTable(report),
    ...importNotesView(report),
    action('Import', confirm, 'primary'),
  ];
}

export function setUpImporting(): void {
  const form = byId<HTMLFormElement>('import');
  onSubmit(form, preview);
  form.oninput = (): void => {
    edits++;
    // Disable hidden fields, so that they are not sent.
    for (const part of form.querySelectorAll<HTMLElement>('[data-labels]')) {
      part.hidden = !part.dataset.labels?.includes(control('import', 'labels').value);
      (part.querySelector('input') as HTMLInputElement).disabled = part.hidden;
    }
    form.querySelector('output .primary')?.replaceWith(quiet(CHANGED));
  };
}
