// The admin's page: the token, importing and retraining.
import type { ResponseOf } from '../src/http/schemas.js';
import { call, importPath, pause, token } from './api.js';
import { byId, type Child, element, fill, onSubmit, problem, quiet } from './dom.js';

const POLL_MS = 300;
const LISTED = 10;

/** Shows or hides what needs the token, and lists the corpora. A token that is refused is forgotten. */
export async function refreshAdmin(chosen?: string): Promise<void> {
  try {
    const { corpora } = token() ? await call<ResponseOf<'corpora'>>('GET', 'corpora') : { corpora: [] };
    const select = byId('retrain').querySelector('select') as HTMLSelectElement;
    const kept = chosen ?? select.value;
    fill(byId('corpora'), ...corpora.map(({ name }) => new Option(name)));
    fill(select, ...corpora.map(({ name, papers }) => new Option(`${name} (${papers})`, name, false, name === kept)));
  } catch (error) {
    sessionStorage.removeItem('token');
    throw error;
  } finally {
    for (const part of document.querySelectorAll<HTMLElement>('[data-admin]')) part.hidden = !token();
  }
}

async function importFiles({ corpus = '', ...options }: Record<string, string>): Promise<Child[]> {
  const files = new FormData();
  for (const [name, value] of new FormData(byId('import') as HTMLFormElement))
    if (value instanceof File) files.append(name, value);
  const report = await call<ResponseOf<'import'>>('POST', importPath(corpus, options), files);
  await refreshAdmin(corpus);
  const labels = Object.entries(report.labelCounts).sort((a, b) => b[1] - a[1]);
  return [
    element(
      'p',
      {},
      `${report.added} added, ${report.updated} updated (${report.relabelled} relabelled), ${report.skipped} skipped.`,
    ),
    quiet(
      `${labels.length} labels: ${labels
        .slice(0, LISTED)
        .map((pair) => pair.join(' '))
        .join(', ')}`,
    ),
    ...report.problems.slice(0, LISTED).map(({ file, line, reason }) => problem(`${file}, line ${line}: ${reason}`)),
    ...report.warnings.slice(0, LISTED).map(({ message }) => quiet(message)),
  ];
}

async function retrain(request: Record<string, string>, output: HTMLElement): Promise<Child[]> {
  let job = await call<ResponseOf<'job'>>('POST', 'retrain', request);
  const bar = element('progress', { value: 0, ariaLabel: 'Training' });
  const onclick = (): Promise<unknown> =>
    call('DELETE', `jobs/${job.id}`).catch((error) => output.append(problem(error)));
  fill(output, bar, element('button', { type: 'button', onclick }, 'Cancel'));
  while (job.state === 'queued' || job.state === 'running') {
    await pause(POLL_MS);
    job = await call<ResponseOf<'job'>>('GET', `jobs/${job.id}`);
    bar.value = job.progress;
  }
  if (!job.result || !('models' in job.result))
    return [problem(job.error?.detail ?? 'The training was cancelled. The active version stays.')];
  return job.result.models.map(({ model, version, activated, reason }) =>
    element(
      'p',
      {},
      element('strong', {}, `${model}@${version} is ${activated ? 'active' : 'stored, and not active'}.`),
      ` ${reason} `,
      element('a', { href: `#models/${model}` }, 'Compare versions'),
    ),
  );
}

export function setUpTraining(): void {
  const unlock = byId<HTMLFormElement>('unlock');
  onSubmit(unlock, async (fields) => {
    sessionStorage.setItem('token', fields.token);
    unlock.reset();
    await refreshAdmin();
    return ['Unlocked. You can now also correct a paper under Read, and roll back under Models.'];
  });
  byId('lock').onclick = (): Promise<void> => {
    sessionStorage.removeItem('token');
    fill(unlock.querySelector('output') as HTMLElement, 'Locked.');
    return refreshAdmin();
  };
  onSubmit(byId('import'), importFiles);
  onSubmit(byId('retrain'), retrain);
}
