// What a release stored and offered, which every later one must still open and offer. Never edit the frozen files.

import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { createProgram } from '../src/cli/program.js';
import * as library from '../src/index.js';
import { packagePath } from '../src/runtime/package-files.js';
import { GALAXIES } from './support/papers.js';
import { scratchFolder, startService } from './support/service.js';

const RELEASES = ['0.1.0', '0.2.0'];
const frozen = (name, folder = '0.1.0') => packagePath(`test/frozen/${folder}/${name}`);
const json = (name, folder?, reviver?) => JSON.parse(readFileSync(frozen(name, folder), 'utf8'), reviver);
const roughly = (_, value) => (typeof value === 'number' ? expect.closeTo(value, 5) : value);

function serveFrozen(folder) {
  const dataDir = scratchFolder();
  copyFileSync(frozen('papersift.sqlite', folder), join(dataDir, 'papersift.sqlite'));
  return startService({ dataDir });
}

describe.each(['0.1.0', 'format-2', '0.2.0', 'format-3'])('%s', async (folder) => {
  const api = await serveFrozen(folder);
  afterAll(api.stop);
  const { requests, modelFile } = json('answers.json', folder);
  const answers = json('answers.json', folder, roughly);

  it.each(requests.map((request, i) => [request.method, request.path, request.body, i]))(
    'gives from the frozen database its answer to %s %s',
    async (method, path, body, i) => {
      expect((await api.admin(method, path, body)).body).toMatchObject(answers.requests[i].answer);
    },
  );

  it('imports the frozen model file, with its digest and answer', async () => {
    await api.admin('POST', '/models/file/versions', readFileSync(frozen('model.sqlite', folder)));
    expect((await api.post('/categorize?model=file', modelFile.body)).body).toMatchObject(answers.modelFile.answer);
  });
});

it('undoes an import of the database of 0.1.0, and trains on its corpus', async () => {
  const api = await serveFrozen('0.1.0');
  onTestFinished(api.stop);
  expect((await api.admin('DELETE', '/corpora/topics/imports/2')).status).toBe(204);
  expect((await api.admin('GET', '/corpora/topics')).body.labelCounts).toEqual({
    astronomy: 8,
    botany: 8,
    economics: 8,
  });
  expect((await api.retrain({ model: 'topics' })).state).toBe('succeeded');
});

it('finds the papers of a database of format 2 by their text, and reads its held-out records', async () => {
  const api = await serveFrozen('format-2');
  onTestFinished(api.stop);
  expect((await api.import('mine', [{ ...GALAXIES, labels: ['t0'] }])).body.warnings).toMatchObject([
    { code: 'decision_kept' },
  ]);
  expect((await api.retrain({ model: 'mine' })).result.models[0].reason).toContain('102 held-out papers');
});

const WORDING = ['description', 'summary', 'title', 'examples', 'info', 'tags'];

/** Lists the paths at which the API `now` drops or changes part of the API `then`, or requires more of a request. */
function breaks(then, now, path = '') {
  if (/(?:requestBody|parameters).*\/minimum$/.test(path)) return now <= then ? [] : [path];
  if (typeof then !== 'object' || then === null) return then === now ? [] : [path];
  if (typeof now !== 'object' || now === null) return [path];
  const isRequest = /requestBody|parameters/.test(path);
  if (Array.isArray(then)) {
    if (isRequest && path.endsWith('/required')) return [];
    const lost = then.filter((item) => now.every((other) => breaks(item, other, path).length > 0));
    const demanded = now.filter((item) => item?.required === true && !then.some(({ name }) => name === item.name));
    return [...lost, ...demanded].map((item) => `${path}/${item.name ?? JSON.stringify(item)}`);
  }
  const demanded =
    isRequest && Array.isArray(now.required) ? now.required.filter((name) => !then.required?.includes(name)) : [];
  const kept = Object.keys(then).filter((key) => path.endsWith('/properties') || !WORDING.includes(key));
  return [
    ...demanded.map((name) => `${path}/required/${name}`),
    ...kept.flatMap((key) => breaks(then[key], now[key], `${path}/${key}`)),
  ];
}

/** Undoes the wider types that CHANGELOG.md announces, so that the rest of those fields is still compared. */
function beforeAnnouncedBreaks(name, schema) {
  if (['evaluation', 'metrics'].includes(name) && schema.anyOf?.[1].type === 'null') return schema.anyOf[0];
  if (name === 'notation' && schema.anyOf) return schema.anyOf[1];
  return name === 'hintField' ? { ...schema, type: schema.type[0] } : schema;
}

it.each(RELEASES)('keeps every route and field of %s', (release) => {
  const then = parse(readFileSync(frozen('openapi.yaml', release), 'utf8'));
  const now = parse(readFileSync(packagePath('openapi.yaml'), 'utf8'), beforeAnnouncedBreaks);
  expect(breaks(then, now)).toEqual([]);

  delete now.paths['/segment'].post.responses[200].content['application/json'].schema.properties.title;
  now.paths['/is-cs'].post.parameters.push({ name: 'key', required: true });
  expect(breaks(then, now)).toEqual([expect.stringMatching(/is-cs.*key$/), expect.stringMatching(/segment.*title$/)]);
});

it.each(RELEASES)('keeps every command, flag and export of %s', async (release) => {
  const program = await createProgram();
  const { commands, exports } = json('interface.json', release);
  expect(Object.keys(library)).toEqual(expect.arrayContaining(exports));
  for (const [command, flags] of Object.entries(commands)) {
    const subcommand = (parent, name) => parent.commands.find((it) => it.name() === name);
    const help = command.split(' ').filter(Boolean).reduce(subcommand, program).helpInformation();
    expect(help).toContain(`Usage: papersift ${command}`);
    expect(help.match(/--[a-z-]+/g)).toEqual(expect.arrayContaining(flags));
  }
});

it('opens a model file with a scope, and keeps the same papers in it', async () => {
  const api = await startService({}, { shipped: null });
  onTestFinished(api.stop);
  await api.admin('POST', '/models/file/versions', readFileSync(frozen('model.sqlite', 'format-2-scope')));
  const answers = json('answers.json', 'format-2-scope', roughly);
  for (const { body, answer } of answers)
    expect((await api.post('/categorize?model=file', body)).body).toMatchObject(answer);
  expect(answers.map(({ answer }) => answer.decidedBy)).toEqual(['best-label', 'scope']);
});

it('opens a model file of format 3, which learned from names and answers in other languages', async () => {
  const api = await startService({}, { shipped: null });
  onTestFinished(api.stop);
  await api.admin('POST', '/models/file/versions', readFileSync(frozen('model.sqlite', 'model-format-3')));
  for (const { body, answer } of json('answers.json', 'model-format-3', roughly))
    expect((await api.post('/categorize?model=file', body)).body).toMatchObject(answer);
  expect((await api.get('/models/file')).body).toMatchObject({ evaluation: null, wordVectors: 1 });
});

it('opens a subject index of format 3 with a correction on it, and stems its two languages as it did', async () => {
  const api = await startService({}, { shipped: null });
  onTestFinished(api.stop);
  await api.admin('POST', '/models/file/versions', readFileSync(frozen('model.sqlite', 'subject-index-format-3')));
  for (const { body, answer } of json('answers.json', 'subject-index-format-3', roughly))
    expect((await api.admin('POST', '/categorize?model=file&explain=true', body)).body).toMatchObject(answer);
});

it('keeps the decision that waited in the database of 0.2.0, without its text, and knows which labels were keywords', async () => {
  const api = await serveFrozen('0.2.0');
  onTestFinished(api.stop);
  expect(readFileSync(join(api.service.settings.dataDir, 'papersift.sqlite'), 'latin1')).not.toContain('Undone comets');
  expect(
    (await api.admin('GET', '/corpora/review/next?label=relevant')).body.papers.map(({ id }) => id).sort(),
  ).toEqual(['0704.0001', 'r1']);
  await api.import('review', [{ id: 'gone', title: 'Comets beyond the outer planets', labels: [] }]);
  expect((await api.admin('GET', '/corpora/review/papers?id=gone')).body.papers).toMatchObject([
    { labels: ['relevant'] },
  ]);
  expect(api.service.corpora.latestChange('review')).toHaveProperty('importId');
  await api.service.corpora.undo('review');
  expect(api.service.corpora.latestChange('review')).toEqual({ decisionId: 3 });
});

it.each(['ndjson', 'csv', 'ris', 'bib'])(
  'knows what was edited in a %s export of format 3, and the paper that waits there',
  async (ending) => {
    const api = await serveFrozen('format-3');
    onTestFinished(api.stop);
    await api.decide('review', { id: 'r2', labels: ['later'] });
    const file = readFileSync(frozen(`export.${ending}`, 'format-3'), 'utf8').replace('Bees and', 'Wasps and');
    expect((await api.admin('POST', '/corpora/review/documents', file)).body).toMatchObject({
      updated: 5,
      relabelled: 0,
      warnings: [],
    });
    await api.import('review', [{ id: 'gone', title: 'Comets beyond the outer planets', labels: [] }]);
    expect(
      (await api.admin('GET', '/corpora/review/papers?q=wasps OR comets')).body.papers
        .map(({ labels }) => labels)
        .sort(),
    ).toEqual([['irrelevant'], ['relevant']]);
  },
);
