// `corpus sample`: a seeded, balanced corpus from another, as in Zhou 2016, section 3.2.
import { seededRandom, shuffle } from '../metrics/random.js';
import { PapersiftError } from '../paper/errors.js';
import { schemeOf } from './import.js';
import { schemeProblem } from './scheme.js';
import { recordsOf, type Target } from './survey.js';

export interface SampleReport {
  importId: number | null;
  papers: number;
  labelCounts: Record<string, number>;
  /** The labels that have fewer papers than were asked for. All of theirs are taken. */
  short: string[];
}

interface Drawn {
  key: string;
  labels: string[];
}

/** The rarest label draws first, since its papers may bring other labels with them. */
function draw(
  byLabel: ReadonlyMap<string, Drawn[]>,
  perLabel: number,
  seed: number,
): [Set<Drawn>, Map<string, number>] {
  const random = seededRandom(seed);
  const chosen = new Set<Drawn>();
  const counts = new Map<string, number>();
  const isFull = (label: string): boolean => (counts.get(label) ?? 0) >= perLabel;
  for (const [label, papers] of [...byLabel].sort((a, b) => a[1].length - b[1].length)) {
    shuffle(papers, random);
    for (const mayOverfill of [false, true]) {
      for (const paper of papers) {
        if (isFull(label)) break;
        if (chosen.has(paper) || (!mayOverfill && paper.labels.some(isFull))) continue;
        chosen.add(paper);
        for (const own of paper.labels) counts.set(own, (counts.get(own) ?? 0) + 1);
      }
    }
  }
  return [chosen, counts];
}

export async function sampleCorpus(
  target: Target,
  name: string,
  { perLabel, seed }: { perLabel: number; seed: number },
): Promise<SampleReport> {
  const { corpora, corpus, dryRun } = target;
  const scheme = schemeOf(corpora, name);
  if (corpora.lastImport(name) !== null)
    throw new PapersiftError('conflict', `The corpus "${name}" exists already. Give the sample a new name.`);
  const byLabel = new Map<string, Drawn[]>();
  for (const { key, labels } of recordsOf(target)) {
    const problem = schemeProblem(scheme, labels);
    if (problem) throw new PapersiftError('invalid_corpus', `${problem} Give the sample another name than "${name}".`);
    const paper = { key, labels };
    for (const label of labels) if (!byLabel.get(label)?.push(paper)) byLabel.set(label, [paper]);
  }
  if (byLabel.size === 0)
    throw new PapersiftError('invalid_corpus', `The corpus "${corpus}" has no labelled papers. Label some first.`);
  const [chosen, counts] = draw(byLabel, perLabel, seed);
  const report = await corpora.change({ corpus: name, dryRun }, async (staged) => {
    await staged.each(chosen, ({ key }) => staged.put(corpora.document(corpus, key)));
    const short = [...counts].filter(([, count]) => count < perLabel).map(([label]) => label);
    return { papers: chosen.size, labelCounts: Object.fromEntries(counts), short };
  });
  const inherited = corpora.scheme(corpus);
  if (inherited && !scheme && !dryRun) corpora.setScheme(name, inherited);
  return report;
}
