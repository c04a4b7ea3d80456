// The server at rest, under load and at its limits.

import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { packagePath } from '#src/runtime/package-files.js';
import { arxiv, type Bench, race, show, timed } from './measure.js';
import { realPdfs } from './pdfs.js';
import { ADMIN, NDJSON, ndjson, type Server, withServer } from './server.js';

const REFERENCE = 'Doe, J. (2020). Watering lawns. Journal of Examples, 3(1), 1-9.';

/** The latency of small calls while `clients` repeat the work. */
async function latencyUnder(
  name: string,
  server: Server,
  paper: object,
  clients: number,
  work: () => Promise<unknown>,
): Promise<void> {
  const args = [packagePath('build/bench/probe.js'), name, server.url, JSON.stringify(paper), '20'];
  const probe = spawn(process.execPath, args, { stdio: 'inherit' });
  const client = async (): Promise<void> => {
    while (probe.exitCode === null) await work();
  };
  await Promise.all(Array.from({ length: clients }, client));
}

export async function load(bench: Bench): Promise<void> {
  const papers = arxiv(bench, 'train-1');
  const [batch, files] = [ndjson(papers), realPdfs(bench).map((file) => readFileSync(file))];
  await withServer(bench, async (server) => {
    const finish = async (job: string): Promise<void> => {
      const state = async (): Promise<string> =>
        (await fetch(`${server.url}/jobs/${JSON.parse(job).id}`, { headers: ADMIN })).text();
      while (/"(?:queued|running)"/.test(await state())) await sleep(200);
    };
    let turn = 0;
    await latencyUnder('a flood of PDFs', server, papers[0], 100, async () => {
      if ((await server.post('/classify', files[turn++ % files.length])).status === 503) await sleep(2000);
    });
    await latencyUnder('a huge batch', server, papers[0], 1, () => server.ask('/is-cs', batch, NDJSON));
    await latencyUnder('an import and training', server, papers[0], 1, async () => {
      await server.ask('/corpora/load/documents', batch, NDJSON);
      await finish(await server.ask('/retrain', '{"model": "load", "recipe": "logistic"}'));
    });
    await latencyUnder('a bulk job', server, papers[0], 1, async () =>
      finish(await server.ask('/jobs/classify', ndjson(papers.slice(0, 3000)), NDJSON)),
    );
  });
}

export async function soak(bench: Bench): Promise<void> {
  const papers = arxiv(bench, 'train-1');
  const batch = ndjson(papers);
  const references = JSON.stringify({ references: Array(1000).fill(REFERENCE) });
  const files = realPdfs(bench).map((file) => readFileSync(file));
  await withServer(bench, async (server) => {
    const mb: Record<string, number> = {};
    for (let round = 1, turn = 0; round <= 25; round++) {
      await server.ask('/is-cs', batch, NDJSON);
      const client = async (): Promise<void> => {
        while (turn < 200 * round)
          await server.ask(++turn % 5 === 0 ? '/classify' : '/is-cs', files[turn % files.length]);
      };
      await Promise.all([client(), client(), client()]);
      await server.ask('/references', references, 'application/json');
      await server.ask('/segment?format=tei', files[round]);
      await server.ask('/corpora/soak/documents', ndjson(papers.slice(200 * round, 200 * (round + 1))), NDJSON);
      for (const route of ['next?label=cs', 'papers?q=graph', 'documents?format=csv&rank=cs'])
        await (await fetch(`${server.url}/corpora/soak/${route}`, { headers: ADMIN })).text();
      if (round % 5 === 0) mb[`after ${4 * round}%`] = server.mb();
    }
    show('MB over a million abstracts and 5,000 PDFs', mb);
  });
}

export async function limits(bench: Bench): Promise<void> {
  const text = arxiv(bench, 'train-1')
    .map(({ abstract }) => abstract)
    .join('\n\n');
  const bomb = Buffer.concat(Array(1000).fill(gzipSync(Buffer.alloc(2 ** 20, 'a '))));
  await withServer(bench, async (server) => {
    const before = server.mb();
    for (const [name, route, body, headers] of [
      ['60 MiB', '/classify', Buffer.alloc(60 * 2 ** 20, '%PDF-'), {}],
      ['a gigabyte, gzipped', '/classify', bomb, { 'content-encoding': 'gzip' }],
      ['60 MiB of references', '/references', Buffer.alloc(60 * 2 ** 20, `${REFERENCE}\n`), {}],
      ["60 MiB on GROBID's route", '/api/processFulltextDocument', Buffer.alloc(60 * 2 ** 20, '%PDF-'), {}],
      ['a zip bomb in an import', '/corpora/bomb/documents', zipSync({ 'a.pdf': new Uint8Array(2 ** 28) }), ADMIN],
    ] as const) {
      let status = 0;
      const seconds = await timed(async () => {
        ({ status } = await fetch(server.url + route, { method: 'POST', body, headers }));
      });
      show(`refusing ${name}`, { status, seconds, 'more MB': server.mb() - before });
    }
    const ask = (route: string, characters: number) => (): Promise<string> =>
      server.ask(
        route,
        JSON.stringify({ title: 'A title', introduction: text.slice(0, characters) }),
        'application/json',
      );
    for (const route of ['/keyphrases', '/classify']) {
      const [small, large] = await race(2, ask(route, 1e6), ask(route, 1e7));
      show(`seconds for ${route} of a text`, { '1 MB': small, '10 MB': large, ratio: large / small });
    }
  });
}

export async function keyphrases(bench: Bench): Promise<void> {
  const sets = {
    abstracts: ndjson(arxiv(bench, 'train-1').slice(0, 3000)),
    'full papers': readFileSync(join(bench.data, 'keyphrases/semeval-train.jsonl.gz')),
  };
  await withServer(bench, async ({ url }) => {
    for (const [name, body] of Object.entries(sets)) {
      const headers = { 'content-type': NDJSON, 'content-encoding': body[0] === 0x1f ? 'gzip' : 'identity' };
      const by = (method: string) => async (): Promise<string> =>
        (await fetch(`${url}/keyphrases?method=${method}`, { method: 'POST', body, headers })).text();
      const [auto, singlerank] = await race(3, by('auto'), by('singlerank'));
      show(`seconds for the keyphrases of ${name}`, { auto, singlerank, ratio: auto / singlerank });
    }
  });
}
