// `corpus stats`: what a corpus holds, and what it lacks.

import { paperOfRecord } from '../../core/input/paper-record.js';
import { documentLanguage } from '../../core/learn/scoring/predictor.js';
import { textOf } from '../../core/paper/paper.js';
import { wordsOf } from '../../core/text/words.js';
import { LEARNED_PARTS } from '../readers/learned-parts.js';
import type { CorpusSummary } from '../store/corpora.js';
import { recordsOf, type SurveyedCorpus } from './survey.js';

type Histogram = Record<string, number>;

export interface CorpusStats extends CorpusSummary {
  labelCounts: Histogram;
  /** From a number of labels to the papers that have so many. */
  labelsPerPaper: Histogram;
  /** Counts only the papers that have the part. */
  words: Record<string, { least: number; median: number; mean: number; most: number }>;
  /** `und` counts the papers whose language could not be told. */
  languages: Histogram;
  missing: Histogram;
}

export function corpusStats(target: SurveyedCorpus): CorpusStats {
  const [labelsPerPaper, languages]: Histogram[] = [{}, {}];
  const missing = { title: 0, abstract: 0, introduction: 0, conclusion: 0, body: 0, authors: 0, references: 0 };
  const lengths: Record<string, number[]> = { title: [], abstract: [], body: [] };
  for (const { labels, fields } of recordsOf(target)) {
    const paper = paperOfRecord(fields, 'whole', LEARNED_PARTS);
    const language = documentLanguage(paper) ?? 'und';
    languages[language] = (languages[language] ?? 0) + 1;
    labelsPerPaper[labels.length] = (labelsPerPaper[labels.length] ?? 0) + 1;
    for (const part of ['authors', 'references'] as const) if (paper[part].length === 0) missing[part]++;
    for (const part of ['title', 'abstract', 'introduction', 'conclusion', 'body'] as const) {
      const text = part === 'abstract' ? paper.abstract : textOf(paper, part);
      if (text) lengths[part]?.push(wordsOf(text).length);
      else missing[part]++;
    }
  }
  const words = Object.entries(lengths)
    .filter(([, all]) => all.length > 0)
    .map(([part, all]) => {
      const sorted = Int32Array.from(all).sort();
      const mean = all.reduce((a, b) => a + b) / all.length;
      return [part, { least: sorted[0], median: sorted[all.length >> 1], mean, most: sorted[all.length - 1] }];
    });
  const { snapshot: corpora, corpus } = target;
  return {
    ...corpora.summary(corpus),
    labelCounts: corpora.labelCounts(corpus),
    labelsPerPaper,
    words: Object.fromEntries(words),
    languages,
    missing,
  };
}
