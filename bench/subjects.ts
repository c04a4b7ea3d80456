// Compares a subject index with Annif on TIB's catalogue in the folder `subjects`, and measures it on ten times the
// records. Each side gets one core.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { computeMetrics } from '#src/core/metrics/figures.js';
import { seededSample } from '#src/core/metrics/random.js';
import { MAIN, papersift, writeRecords } from '../scripts/command.js';
import { readRecords } from '../scripts/sources.js';
import { type Bench, type Cost, cost, PEERS, type SamplePaper, show, timed } from './measure.js';
import { withScript } from './server.js';
import { grown } from './training.js';

type CatalogueRecord = SamplePaper & { language: string };

const LANGUAGES = { en: 'english', de: 'german' };
/** The most documents that Annif's batch route accepts. */
const BATCH = 32;
/** Suggestions are timed on up to this many test records of each language, after others that warm each side up. */
const [ASKED, WARM_UP] = [10_000, 2000];
const ONE_CORE = ['-c', '0'];

function records({ data }: Bench, name: string): CatalogueRecord[] {
  return readRecords(join(data, `subjects/${name}.jsonl`)) as CatalogueRecord[];
}

/** Bonsai, which is Annif's best single backend here. */
function annifProject(language: string, stemmer: string): string {
  return `[${language}]\nname=${language}\nlanguage=${language}\nbackend=omikuji\nanalyzer=snowball(${stemmer})\nvocab=gnd(de)
cluster_balanced=False\ncluster_k=100\nmax_depth=3\nngram=2\nmin_df=2\n`;
}

function megabytesIn(folder: string): number {
  const sizes = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    // What Annif keeps of its training data is no part of its model.
    .filter((name) => !name.endsWith('-train.txt'))
    .map((name) => statSync(join(folder, name)).size);
  return sizes.reduce((sum, size) => sum + size, 0) / 1e6;
}

async function trainAnnif(bench: Bench, folder: string): Promise<Record<string, Cost & { modelMb: number }>> {
  mkdirSync(folder);
  writeFileSync(
    join(folder, 'projects.cfg'),
    Object.entries(LANGUAGES)
      .map((it) => annifProject(...it))
      .join('\n'),
  );
  Object.assign(process.env, { ANNIF_PROJECTS: join(folder, 'projects.cfg'), ANNIF_DATADIR: folder });
  await cost('annif', 'load-vocab', 'gnd', '--language', 'de', join(bench.data, 'subjects/subjects.tsv'));
  const costs: Record<string, Cost & { modelMb: number }> = {};
  for (const language of Object.keys(LANGUAGES)) {
    const lines = records(bench, 'train')
      .filter((record) => record.language === language)
      .map(
        ({ title, abstract, labels }) => `${`${title} ${abstract}`.replace(/\s+/g, ' ')}\t<${labels.join('> <')}>\n`,
      );
    const file = join(folder, `${language}.tsv`);
    writeFileSync(file, lines.join(''));
    const spent = await cost('taskset', ...ONE_CORE, 'annif', 'train', '--jobs', '1', language, file);
    costs[language] = { ...spent, modelMb: megabytesIn(join(folder, 'projects', language)) };
  }
  return costs;
}

async function trainIndex(bench: Bench, name: string, file: string): Promise<Cost & { modelMb: number }> {
  const [flags, model] = [['--data-dir', join(bench.scratch, name)], join(bench.scratch, `${name}.sqlite`)];
  papersift('import', name, file, '--vocabulary', join(bench.data, 'subjects/subjects.tsv'), ...flags);
  const spent = await cost('taskset', ...ONE_CORE, process.execPath, MAIN, 'train', name, ...flags);
  papersift('models', 'export', name, '1', model, ...flags);
  return { ...spent, modelMb: statSync(model).size / 1e6 };
}

interface Suggested {
  seconds: number;
  rankings: string[][];
}

function suggestionsPerSecond({ seconds, rankings }: Suggested): number {
  return rankings.length / seconds;
}

/** Gets suggestions through papersift's Annif-compatible route, which takes each record as one text. */
function suggestByIndex(bench: Bench, name: string, texts: readonly string[]): Promise<Suggested> {
  const args = [MAIN, 'serve', '--port', '0', '--workers', '1', '--data-dir', join(bench.scratch, name)];
  return withScript(bench, args, async ({ pid, ask }) => {
    execFileSync('taskset', ['--all-tasks', '--pid', ...ONE_CORE, String(pid)]);
    const suggest = async (batchTexts: readonly string[]): Promise<string[][]> => {
      const rankings: string[][] = [];
      for (let start = 0; start < batchTexts.length; start += BATCH) {
        const body = JSON.stringify({ documents: batchTexts.slice(start, start + BATCH).map((text) => ({ text })) });
        const answers: { results: { uri: string }[] }[] = JSON.parse(
          await ask(`/v1/projects/${name}/suggest-batch?limit=5`, body, 'application/json'),
        );
        rankings.push(...answers.map(({ results }) => results.map(({ uri }) => uri)));
      }
      return rankings;
    };
    await suggest(texts.slice(0, WARM_UP));
    let rankings: string[][] = [];
    const seconds = await timed(async () => {
      rankings = await suggest(texts.slice(WARM_UP));
    });
    return { seconds, rankings };
  });
}

/** Calls Annif as a library inside its own process, so its time includes no HTTP. */
function suggestByAnnif({ scratch }: Bench, language: string, texts: readonly string[]): Suggested {
  const file = writeRecords(
    join(scratch, 'asked.ndjson'),
    texts.map((text) => ({ text })),
  );
  const command = [...ONE_CORE, 'python', PEERS, 'annif', language, file, String(WARM_UP)];
  // Omikuji also logs to stdout, so only the last line is the result.
  const lines = execFileSync('taskset', command, { encoding: 'utf8', maxBuffer: 2 ** 26 })
    .trim()
    .split('\n');
  return JSON.parse(lines[lines.length - 1]);
}

function sampleTestSet(bench: Bench, language: string): { texts: string[]; scoreNdcg(suggested: Suggested): number } {
  const all = records(bench, 'test').filter((record) => record.language === language);
  const asked = seededSample(all, WARM_UP + ASKED);
  return {
    texts: asked.map(({ title, abstract }) => `${title}\n\n${abstract}`),
    scoreNdcg: ({ rankings }) =>
      computeMetrics(rankings.map((ranking, at) => ({ ranking, given: [], wanted: asked[WARM_UP + at].labels })))
        .ndcgAt5 ?? 0,
  };
}

export async function subjects(bench: Bench): Promise<void> {
  const annif = await trainAnnif(bench, join(bench.scratch, 'annif'));
  for (const [language, { cpuSeconds, mb, modelMb }] of Object.entries(annif))
    show(`Annif's training, ${language}`, { 'seconds of CPU': cpuSeconds, MB: mb, "the model's MB": modelMb });
  const { cpuSeconds, mb, modelMb } = await trainIndex(bench, 'tib', join(bench.data, 'subjects/train.jsonl'));
  show('our training, both languages', {
    'seconds of CPU': cpuSeconds,
    'times as fast': (annif.en.cpuSeconds + annif.de.cpuSeconds) / cpuSeconds,
    MB: mb,
    "the model's MB": modelMb,
  });
  for (const language of Object.keys(LANGUAGES)) {
    const { texts, scoreNdcg } = sampleTestSet(bench, language);
    const [peer, ours] = [suggestByAnnif(bench, language, texts), await suggestByIndex(bench, 'tib', texts)];
    const rates = {
      ours: suggestionsPerSecond(ours),
      Annif: suggestionsPerSecond(peer),
      'times as fast': peer.seconds / ours.seconds,
    };
    show(`suggestions a second, ${language}`, rates);
    show('their nDCG at 5', { ours: scoreNdcg(ours), Annif: scoreNdcg(peer) });
  }
}

export async function subjectGrowth(bench: Bench): Promise<void> {
  const { texts } = sampleTestSet(bench, 'de');
  for (const times of [1, 10]) {
    const name = `times-${times}`;
    const file = writeRecords(join(bench.scratch, `${name}.ndjson`), grown(records(bench, 'train'), times));
    const { cpuSeconds, mb, modelMb } = await trainIndex(bench, name, file);
    const suggested = await suggestByIndex(bench, name, texts);
    show(`a subject index of ${times} times the records`, {
      'seconds of CPU': cpuSeconds,
      MB: mb,
      "the model's MB": modelMb,
      'suggestions a second': suggestionsPerSecond(suggested),
    });
  }
}
