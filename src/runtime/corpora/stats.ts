// `corpus stats`: what a corpus holds, and what it lacks.

import type { CorpusSummary } from '../store/corpora.js';
import { describeCorpus } from './labels.js';
import { readEach, type SurveyedCorpus } from './survey.js';

type Histogram = Record<string, number>;

export interface CorpusStats extends CorpusSummary {
  labelCount: number;
  /** Lists only the commonest labels. */
  labelCounts: Histogram;
  /** Maps a number of labels to how many papers have that many. */
  labelsPerPaper: Histogram;
  /** The length of each part in words, over the papers that have that part. */
  words: Record<string, { least: number; median: number; mean: number; most: number }>;
  /** `und` counts the papers whose language could not be detected. */
  languages: Histogram;
  missing: Histogram;
}

export async function corpusStats(target: SurveyedCorpus): Promise<CorpusStats> {
  const [labelsPerPaper, languages]: Histogram[] = [{}, {}];
  const missing: Histogram = {
    title: 0,
    abstract: 0,
    introduction: 0,
    conclusion: 0,
    body: 0,
    authors: 0,
    references: 0,
  };
  const lengths: Record<string, number[]> = { title: [], abstract: [], body: [] };
  await readEach(target, 'contents', ({ labels }, contents) => {
    const language = contents.language ?? 'und';
    languages[language] = (languages[language] ?? 0) + 1;
    labelsPerPaper[labels.length] = (labelsPerPaper[labels.length] ?? 0) + 1;
    for (const part of contents.missing) missing[part]++;
    for (const [part, count] of Object.entries(contents.words)) lengths[part].push(count);
  });
  const words = Object.entries(lengths)
    .filter(([, all]) => all.length > 0)
    .map(([part, all]) => {
      const sorted = Int32Array.from(all).sort();
      const mean = all.reduce((a, b) => a + b) / all.length;
      return [part, { least: sorted[0], median: sorted[all.length >> 1], mean, most: sorted[all.length - 1] }];
    });
  const { snapshot: corpora, corpus } = target;
  const { scheme: _, ...summary } = describeCorpus(corpora, corpus);
  return {
    ...summary,
    labelsPerPaper,
    words: Object.fromEntries(words),
    languages,
    missing,
  };
}
