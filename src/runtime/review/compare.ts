// Compares two versions of a model on the same papers. A version scores too well on its training papers, so for those
// its stored held-out answers are used. A training paper with no such answer is left out of the metrics.
import { paperFromRecord, recordToCopy } from '../../core/input/paper-record.js';
import { byHash } from '../../core/learn/gate/held-out.js';
import { createPredictor } from '../../core/learn/scoring/predictor.js';
import { evaluateOutcomes, type PredictionOutcome } from '../../core/metrics/figures.js';
import { PapersiftError } from '../../core/paper/errors.js';
import { keepCommonestLabels } from '../../core/paper/label.js';
import type { Paper, Warning } from '../../core/paper/paper.js';
import { areSameLabels } from '../../core/records/merge.js';
import { hashPaperId, hashPaperText } from '../jobs/stored-training.js';
import type { Stores } from '../jobs/version-history.js';
import { LEARNED_PARTS, WORD_VECTORS } from '../readers/learned-parts.js';
import type { ModelStore } from '../store/models.js';
import { paginateRanking } from '../store/paging.js';
import type { CorpusRecord } from '../store/papers.js';
import type { CompareQuery, ReviewAnswer } from './schemas.js';

type Answerer = (
  paper: Paper,
  about: { corpus: string; id: string; hash: number },
) => Omit<PredictionOutcome, 'wanted'> & { isFair: boolean };

/** The most papers to compare from each corpus. A larger corpus is sampled evenly. */
const MOST_PAPERS = 20_000;

function chooseVersions(models: ModelStore, name: string, requested: string | undefined): number[] {
  if (requested) return requested.split(',').map(Number);
  const active = models.find(name).version;
  const other = models.versions(name).findLast(({ version }) => version !== active);
  if (other) return [active, other.version];
  throw new PapersiftError(
    'invalid_request',
    `"${name}" has one version, so there is none to compare it with. Retrain it first.`,
  );
}

function createAnswerer(models: ModelStore, name: string, version: number): Answerer {
  const model = models.load(models.find(name, version));
  const [predict, record, steps] = [
    createPredictor(model, WORD_VECTORS),
    models.heldOut(name, version),
    models.steps(name, version),
  ];
  const [heldOut, seen] = [record && byHash(record), new Set(models.seen(name, version))];
  return (paper, { corpus, id, hash }) => {
    const kept = heldOut?.get(hash);
    if (kept) return { given: kept.given, likeliest: kept.likeliest, isFair: true };
    const wasLearned = seen.has(hash) || (steps.some((step) => step.corpus === corpus) && seen.has(hashPaperId(id)));
    return {
      given: predict(paper).decision?.labels.map((label) => model.card.labels[label].label) ?? [],
      isFair: !wasLearned,
    };
  };
}

export function compareVersions(
  { corpora, models }: Stores,
  name: string,
  query: CompareQuery,
): ReviewAnswer<'compare'> {
  const versions = chooseVersions(models, name, query.versions);
  const answerers = versions.map((version) => createAnswerer(models, name, version));
  // For yes-or-no models, a paper that is known to lack the one label counts in the figures too.
  const known = new Set(
    versions.flatMap((version) => models.version(name, version).card.labels.map(({ label }) => label)),
  );
  const learnedFrom = [...versions.flatMap((version) => models.steps(name, version).map(({ corpus }) => corpus)), name];
  const names = query.corpus ? [query.corpus] : corpora.names().filter((corpus) => learnedFrom.includes(corpus));
  if (names.length === 0)
    throw new PapersiftError(
      'no_corpus',
      `No corpus that "${name}" learned from is here. Name a corpus to compare on.`,
      { option: 'corpus' },
    );
  const rows: (ReviewAnswer<'compare'>['papers'][number] & {
    outcomes: PredictionOutcome[];
    isFair: boolean;
    isLabelled: boolean;
  })[] = [];
  for (const corpus of names) {
    const table = corpora.papers(corpus);
    const keys = table.imported();
    for (const key of keys.filter((_, at) => at % Math.ceil(keys.length / MOST_PAPERS) === 0)) {
      const { id, labels, not, fields } = table.loadRecord(key) as CorpusRecord;
      const paper = paperFromRecord(fields, 'whole', LEARNED_PARTS);
      const versionAnswers = answerers.map((answer) =>
        answer(paper, { corpus, id, hash: hashPaperText(recordToCopy(fields, paper)) }),
      );
      const outcomes = versionAnswers.map((answer) => ({ ...answer, wanted: labels }));
      rows.push({
        corpus,
        id,
        title: paper.title,
        labels,
        answers: versionAnswers.map((answer) => [...answer.given]),
        outcomes,
        isLabelled: labels.length > 0 || (known.size === 1 && not.some((label) => known.has(label))),
        isFair: versionAnswers.every(({ isFair }) => isFair),
      });
    }
  }
  const labelled = rows.filter(({ isLabelled }) => isLabelled);
  const fair = labelled.filter(({ isFair }) => isFair);
  const warnings: Warning[] = [];
  if (fair.length < labelled.length) {
    const effect =
      fair.length > 0
        ? `so the figures are on the other ${fair.length}`
        : 'so its figures are too good. Compare them on another corpus too';
    warnings.push({
      code: 'learned_papers',
      message: `A version learned from ${labelled.length - fair.length} of the papers, ${effect}.`,
    });
  }
  const differing = rows.filter(({ answers: [one, other] }) => !areSameLabels(one, other));
  const { items, total, next } = paginateRanking(differing, () => true, query);
  return {
    versions: versions.map((version, at) => {
      const { metrics, labels } = evaluateOutcomes(
        (fair.length > 0 ? fair : labelled).map(({ outcomes }) => outcomes[at]),
      );
      return { version, metrics, labels: keepCommonestLabels(labels, ({ support }) => support) };
    }),
    papers: items.map(({ outcomes: _, isFair: __, isLabelled: ___, ...paper }) => paper),
    compared: rows.length,
    total,
    next,
    warnings,
  };
}
