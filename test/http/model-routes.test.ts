import Sqlite from 'better-sqlite3';
import { afterAll, expect, it } from 'vitest';
import { decodeModel, encodeLearned } from '../../src/runtime/store/model-file.js';
import { topicCorpus } from '../support/papers.js';
import { ADMIN, expectProblem, startService } from '../support/service.js';

const api = await startService();
afterAll(api.stop);
await api.import('topics', topicCorpus(['birds', 'rocks'], 10));
await api.retrain({ model: 'topics' });
const file = Buffer.from(
  await (await fetch(`${api.url}/models/topics/versions/1/file`, { headers: ADMIN })).arrayBuffer(),
);
const upload = (name, bytes = file) => api.admin('POST', `/models/${name}/versions`, bytes);
const ask = async (model) => (await api.post(`/categorize?model=${model}`, { title: 'A finch in its nest' })).body;

it('imports what it exported, with the same digest and answers, and never reuses a number', async () => {
  expect(await upload('copy')).toMatchObject({ status: 201, body: { version: 1, active: true } });
  expect(await ask('copy')).toEqual({ ...(await ask('topics')), model: 'copy@1' });
  expect((await upload('copy')).body).toMatchObject({ version: 2, active: false });
  expectProblem(await api.admin('DELETE', '/models/copy/versions/1'), 409, 'conflict', /active/);
  expect((await api.admin('DELETE', '/models/copy/versions/2')).status).toBe(204);
  expect((await api.admin('DELETE', '/models/copy')).status).toBe(204);
  expect([(await ask('copy')).code, (await ask('topics')).model]).toEqual(['not_found', 'topics@1']);
  expect((await upload('copy')).body).toMatchObject({ version: 3, active: true });
  expectProblem(await api.admin('DELETE', '/models/is-cs'), 409, 'conflict', /ships/);
});

it('corrects an imported model from a single paper', async () => {
  await upload('base');
  await api.import('base', [{ title: 'A finch in its nest', labels: ['rocks'] }]);
  expect((await api.retrain({ model: 'base' })).result.models).toMatchObject([{ activated: true }]);
  expect((await ask('base')).labels[0].label).toBe('rocks');
});

it('checks a file before it stores it', async () => {
  const model = decodeModel(file);
  const later = new Sqlite(Buffer.from(file)).exec('PRAGMA user_version = 99').serialize();
  expectProblem(await upload('bad', later), 422, 'newer_format', /Upgrade/);
  const unsound = [{}, { ...model, stages: [] }, { ...model, card: { ...model.card, labels: [] } }].map(
    (it) => encodeLearned(it).bytes,
  );
  for (const bytes of [Buffer.alloc(0), Buffer.from('text'), file.subarray(0, 5000), ...unsound])
    expectProblem(await upload('bad', bytes), 422, 'invalid_model', /model file/);
  expectProblem(await upload('is-cs'), 422, 'invalid_model', /cs and non-cs/);
  expect((await api.get('/models/bad')).status).toBe(404);
});

it("shows the top features of a user's model only with the token", async () => {
  expect((await api.get('/models/topics')).body).not.toHaveProperty('topFeatures');
  expect((await api.admin('GET', '/models/topics')).body.topFeatures[0].join()).toMatch(/finch|nest|beak/);
  expect((await api.get('/models/nlp')).body.topFeatures.flat()).toContain('translat');
});
