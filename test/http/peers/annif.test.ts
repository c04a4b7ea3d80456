import { afterAll, expect, it } from 'vitest';
import { GALAXIES, PARSING } from '../../support/papers.js';
import { expectProblem, spyOnChildTasks, startService } from '../../support/service.js';

const api = await startService();
afterAll(api.stop);

it("answers Annif's routes, with a model for a project", async () => {
  expect((await api.get('/v1/projects')).body.projects).toContainEqual((await api.get('/v1/projects/fields')).body);
  expectProblem(await api.get('/v1/projects/none'), 404, 'not_found', /none/);
  const suggest = async (options) =>
    (await api.post('/v1/projects/arxiv/suggest', new URLSearchParams({ text: PARSING.abstract, ...options }))).body
      .results;
  const results = await suggest({ limit: '3' });
  expect([results.length, results[0]]).toEqual([
    3,
    { uri: 'cs.CL', label: 'Computation and Language', notation: null, score: expect.any(Number) },
  ]);
  expect(await suggest({ threshold: `${results[1].score}` })).toEqual(results.slice(0, 2));
  const documents = [{ text: PARSING.abstract, document_id: 'a' }, { text: '' }];
  expect((await api.post('/v1/projects/arxiv/suggest-batch?limit=3', { documents })).body).toEqual([
    { results, document_id: 'a' },
    { results: [], document_id: null },
  ]);
});

it("answers Annif's batches off the event loop, within a bound, and with nothing for a text out of scope", async () => {
  const batch = (texts, query = '') =>
    api.post(`/v1/projects/arxiv/suggest-batch?${query}`, { documents: texts.map((text) => ({ text })) });
  const childTasks = spyOnChildTasks();
  expect((await batch(Array(200).fill(GALAXIES.abstract))).body[199].results[0].uri).toMatch(/^astro-ph/);
  expect(childTasks).toHaveBeenCalled();
  expectProblem(await batch(Array(1000).fill('stars'), 'limit=10000'), 413, 'too_large', /option: limit/);

  const notice =
    'This website uses cookies to improve your experience. By continuing to browse the site you agree to our use of cookies and our privacy policy. Accept all cookies or manage your preferences.';
  expect((await api.post('/categorize', notice)).body.decidedBy).toBe('scope');
  expect((await batch([notice, ''])).body.map(({ results }) => results)).toEqual([[], []]);
  expect((await api.post('/v1/projects/arxiv/suggest', new URLSearchParams({ text: notice }))).body.results).toEqual(
    [],
  );
});
