// Retraining. The tab remembers its job, so that a reload or a cut in the network does not lose it.
import type { ResponseOf } from '../src/http/schemas.js';
import { call, isPassing, pause, token } from './api.js';
import { action, byId, type Child, control, element, fill, onSubmit, problem, quiet } from './dom.js';

type Job = ResponseOf<'job'>;

const POLL_MS = 300;

/** The id of the job that is on show. */
let watched: string | undefined;

function outcomeOf({ result, error }: Job): Child[] {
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

async function follow(id: string): Promise<Child[]> {
  const [bar, state] = [element('progress', { value: 0, ariaLabel: 'Training' }), quiet()];
  fill(
    byId('job'),
    bar,
    state,
    action('Cancel', () => call('DELETE', `jobs/${id}`).then(() => [])),
  );
  for (; ; await pause(POLL_MS)) {
    try {
      const job = await call<Job>('GET', `jobs/${id}`, undefined, true);
      if (job.state !== 'queued' && job.state !== 'running') return outcomeOf(job);
      bar.value = job.progress;
      fill(state, job.state === 'queued' ? 'Waiting for another job.' : 'Training…');
    } catch (error) {
      if (!isPassing(error)) return [problem(error)];
      fill(state, 'No connection. The training goes on, and so will this bar.');
    }
  }
}

async function watch(id: string): Promise<void> {
  const submit = byId('retrain').querySelector('.primary') as HTMLButtonElement;
  [watched, submit.disabled] = [id, true];
  fill(byId('job'), ...(await follow(id)));
  [watched, submit.disabled] = [undefined, false];
  if (token()) sessionStorage.removeItem('job');
}

/** `corpus` is the one that a link asks to retrain on. */
export function showTraining({ corpus }: Record<string, string | undefined>): void {
  if (corpus) [control('retrain', 'corpus').value, control('retrain', 'model').value] = [corpus, ''];
  const id = sessionStorage.getItem('job');
  if (id && token() && !watched) void watch(id);
}

export function setUpTraining(): void {
  onSubmit(byId('retrain'), async (request) => {
    const { id } = await call<Job>('POST', 'retrain', request);
    sessionStorage.setItem('job', id);
    void watch(id);
    return [];
  });
}
