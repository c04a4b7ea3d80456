// `corpus sample`: draws a seeded, balanced sample of a corpus into a new corpus, as in Zhou 2016, section 3.2.

import { seededRandom, shuffle } from '../../core/metrics/random.js';
import { PapersiftError } from '../../core/paper/errors.js';
import { commonestCounts, MOST_LISTED_LABELS } from '../../core/paper/label.js';
import { schemeProblem } from '../../core/records/scheme.js';
import type { CorpusRecord } from '../store/papers.js';
import { resolveScheme } from './import.js';
import { readRecordsWithStatus, type SurveyedCorpus } from './survey.js';

export interface SampleReport {
  importId: number | null;
  papers: number;
  labelCount: number;
  /** Lists only the commonest labels. */
  labelCounts: Record<string, number>;
  /** The labels that have fewer papers than were asked for. Every paper of such a label is taken. */
  short: string[];
}

interface DrawnPaper {
  id: string;
  labels: string[];
}

/** Draws papers for the rarest label first, since those papers may also count towards other labels. */
function draw(
  byLabel: ReadonlyMap<string, DrawnPaper[]>,
  perLabel: number,
  seed: number,
): [Set<DrawnPaper>, Map<string, number>] {
  const random = seededRandom(seed);
  const chosen = new Set<DrawnPaper>();
  const counts = new Map<string, number>();
  const isFull = (label: string): boolean => (counts.get(label) ?? 0) >= perLabel;
  for (const [label, papers] of [...byLabel].sort((a, b) => a[1].length - b[1].length)) {
    shuffle(papers, random);
    for (const mayOverfill of [false, true]) {
      for (const paper of papers) {
        if (isFull(label)) break;
        if (chosen.has(paper) || (!mayOverfill && paper.labels.some(isFull))) continue;
        chosen.add(paper);
        for (const paperLabel of paper.labels) counts.set(paperLabel, (counts.get(paperLabel) ?? 0) + 1);
      }
    }
  }
  return [chosen, counts];
}

export async function sampleCorpus(
  target: SurveyedCorpus,
  name: string,
  { perLabel, seed }: { perLabel: number; seed: number },
): Promise<SampleReport> {
  const { corpora, snapshot, corpus, dryRun } = target;
  const scheme = resolveScheme(corpora, name);
  const checkIsNew = (): void => {
    if (corpora.hasPapers(name))
      throw new PapersiftError('conflict', `The corpus "${name}" exists already. Give the sample a new name.`);
  };
  checkIsNew();
  const byLabel = new Map<string, DrawnPaper[]>();
  for (const { id, labels } of readRecordsWithStatus(target)) {
    const problem = schemeProblem(scheme, labels);
    if (problem) throw new PapersiftError('invalid_corpus', `${problem} Give the sample another name than "${name}".`);
    const paper = { id, labels };
    for (const label of labels) if (!byLabel.get(label)?.push(paper)) byLabel.set(label, [paper]);
  }
  if (byLabel.size === 0)
    throw new PapersiftError('invalid_corpus', `The corpus "${corpus}" has no labelled papers. Label some first.`);
  const [chosen, counts] = draw(byLabel, perLabel, seed);
  return corpora.change({ corpus: name, dryRun }, async (staged) => {
    checkIsNew();
    const papers = snapshot.papers(corpus);
    await staged.each(chosen, ({ id, labels }) => {
      const { fields } = papers.record(id) as CorpusRecord;
      staged.edit(staged.add(id, fields), { kind: 'text', fields, labels });
    });
    const short = [...counts]
      .flatMap(([label, count]) => (count < perLabel ? [label] : []))
      .slice(0, MOST_LISTED_LABELS);
    return {
      report: {
        papers: chosen.size,
        labelCount: counts.size,
        labelCounts: commonestCounts(Object.fromEntries(counts)),
        short,
      },
      summary: { command: 'sample', added: chosen.size },
      scheme: (!scheme && corpora.scheme(corpus)) || undefined,
    };
  });
}
