// The retraining form and its jobs. The service holds the jobs, so every browser tab shows them, whichever started
// them.
import type { ResponseBody } from '../src/http/schemas.js';
import { call, isTransient, pause } from './api.js';
import { action, byId, type Child, control, element, fill, onSubmit, problem, quiet } from './dom.js';
import { state } from './state.js';

type JobAnswer = ResponseBody<'job'>;

const POLL_MS = { running: 300, idle: 2000 };
const MOST_SHOWN = 5;

/** Stops the polling of jobs, when the Train tab is hidden or the polling is restarted. */
let watching = new AbortController();

export function isUnfinished({ state: stage }: JobAnswer): boolean {
  return stage === 'queued' || stage === 'running';
}

function outcomeView({ result, error }: JobAnswer): Child[] {
  if (!result || !('models' in result))
    return [problem(error?.detail ?? 'The training was cancelled. The active version stays.')];
  return result.models.map(({ model, version, activated, reason }) =>
    element(
      'p',
      {},
      element('strong', {}, `${model}@${version} is ${activated ? 'active' : 'stored, and not active'}.`),
      ` ${reason} `,
      element('a', { href: `#models/${model}` }, 'Compare versions'),
    ),
  );
}

function jobView(job: JobAnswer): HTMLElement {
  const running = [
    element('progress', { ariaLabel: 'Training' }),
    quiet(job.state === 'queued' ? 'Waiting for another job.' : 'Training…'),
    action('Cancel', () => call('DELETE /jobs/:id', { id: job.id }).then(() => [])),
  ];
  return element(
    'div',
    { className: 'listed' },
    quiet(`Started ${new Date(job.createdAt).toLocaleString()}`),
    ...(isUnfinished(job) ? running : outcomeView(job)),
  );
}

/** Polls the jobs, and shows the running trainings, the latest one, and any that this browser tab saw running. */
async function watchJobs(): Promise<void> {
  watching.abort();
  watching = new AbortController();
  const { signal } = watching;
  // A job's view is rebuilt only when its state changes, so that Cancel stays under the pointer.
  const views = new Map<string, HTMLElement>();
  while (!signal.aborted && state.token.get()) {
    const answer = await call('GET /jobs', { isBrief: true }).catch((error: Error) => error);
    if (signal.aborted) return;
    if (answer instanceof Error) {
      fill(byId('job-status'), isTransient(answer) ? quiet('No connection. Any training goes on.') : problem(answer));
      await pause(POLL_MS.idle);
      continue;
    }
    const trainings = answer.jobs.filter(({ kind }) => kind === 'retrain');
    const watched = [...new Set([...state.watchedJobs.get(), ...trainings.filter(isUnfinished).map(({ id }) => id)])];
    state.watchedJobs.set(watched.slice(-MOST_SHOWN));
    const shown = trainings
      .filter((job, at) => at === 0 || watched.includes(job.id))
      .map((job) => {
        const key = `${job.id} ${job.state}`;
        const view = views.get(key) ?? jobView(job);
        views.set(key, view);
        view.querySelector('progress')?.setAttribute('value', `${job.progress}`);
        return view;
      });
    fill(byId('job-status'));
    const list = byId('job');
    if (shown.length !== list.children.length || shown.some((view, at) => view !== list.children[at]))
      fill(list, ...shown);
    await pause(trainings.some(isUnfinished) ? POLL_MS.running : POLL_MS.idle);
  }
}

/**
 * Called with no options when the Train tab is hidden. The options `corpus` and `model` prefill the form from a link.
 */
export function showTraining(options: Record<string, string | undefined> | undefined): void {
  const { corpus, model = '' } = options ?? {};
  if (corpus) [control('retrain', 'corpus').value, control('retrain', 'model').value] = [corpus, model];
  if (options) void watchJobs();
  else watching.abort();
}

export function setUpTraining(): void {
  onSubmit(byId('retrain'), async ({ corpus, model }) => {
    const { id } = await call('POST /retrain', { body: { corpus, model } });
    state.watchedJobs.set([...state.watchedJobs.get(), id]);
    void watchJobs();
    return [];
  });
}
