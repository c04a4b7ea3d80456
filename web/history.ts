// A corpus's imports and decisions, each of which can be undone.
import type { ResponseBody } from '../src/http/schemas.js';
import { refreshAdmin } from './admin.js';
import { call } from './api.js';
import { undoDecisions } from './decisions.js';
import { action, type Child, confirmed, element, problem, quiet } from './dom.js';
import { pagedList } from './paged-list.js';
import { counted, labellingText } from './wording.js';

type Import = Pick<ResponseBody<'imports'>['imports'][number], 'importId' | 'added' | 'relabelled'>;

function entry(createdAt: string, text: string, undo: HTMLElement): HTMLElement {
  return element(
    'div',
    { className: 'listed row' },
    element('span', { className: 'quiet' }, new Date(createdAt).toLocaleString()),
    element('span', { dir: 'auto' }, text),
    undo,
  );
}

export async function undoImport(corpus: string, importId: number): Promise<void> {
  await call('DELETE /corpora/:name/imports/:importId', { name: corpus, importId });
  await refreshAdmin();
}

/** Undoing an import deletes its text permanently, so the button asks for confirmation. */
function undoImportButton(corpus: string, { importId, added = 0, relabelled = 0 }: Import): HTMLElement {
  const question = `Undo this import? It added ${counted(added, 'paper')} and relabelled ${relabelled}. Only importing it again brings that back.`;
  return confirmed(
    'Undo',
    () => question,
    () => undoImport(corpus, importId).then(() => ['Undone.']),
  );
}

function importText({
  command,
  files = [],
  papers,
  added = 0,
  relabelled = 0,
}: ResponseBody<'imports'>['imports'][number]): string {
  if (command === 'scheme') return 'The labels that the corpus allows';
  return `${files.join(', ') || command}: ${counted(papers, 'paper')}, ${added} added, ${relabelled} relabelled`;
}

export function historyView(corpus: string): HTMLElement {
  const none = (items: readonly unknown[]): Child => items.length === 0 && quiet('None yet.');
  const decisionEntry = (decision: ResponseBody<'decisions'>['decisions'][number]): HTMLElement => {
    const { decisionId, createdAt, id, title, note } = decision;
    const undo = async (): Promise<Child[]> => {
      const notice = await undoDecisions(corpus, id, [decisionId]);
      return [notice ? problem(notice) : 'Undone.'];
    };
    const paper = title ?? `${id}, whose import is undone`;
    return entry(
      createdAt,
      `${paper}: ${labellingText(decision)}${note ? ` (${note})` : ''}`,
      action('Undo', undo, 'link'),
    );
  };
  return element(
    'div',
    { className: 'panel' },
    element('h2', {}, 'Imports'),
    pagedList(
      (query) => call('GET /corpora/:name/imports', { name: corpus, query }),
      ({ imports }) => [
        none(imports),
        ...imports.map((it) => entry(it.createdAt, importText(it), undoImportButton(corpus, it))),
      ],
    ),
    element('h2', {}, 'Decisions'),
    pagedList(
      (query) => call('GET /corpora/:name/decisions', { name: corpus, query }),
      ({ decisions }) => [none(decisions), ...decisions.map(decisionEntry)],
    ),
  );
}
