// Chooses the papers that a reviewer should read next, and measures how far the review has come.
import { sigmoid } from '../../core/learn/learners/learner.js';
import { mostInstructive, type Suggestion } from '../../core/learn/review/labelling.js';
import { bestRows, type Hyperplane, type PaperSpace, scoreRow } from '../../core/learn/review/paper-space.js';
import { levelTitles, sift } from '../../core/learn/review/sifting.js';
import { CONFIDENCE, stoppingPValue } from '../../core/learn/review/stopping.js';
import { type Explanation, explainTerms } from '../../core/learn/scoring/explanation.js';
import { hasFewLabels } from '../../core/learn/training/from-names.js';
import { emptyPaper, type Paper } from '../../core/paper/paper.js';
import { lacksAll, type Scheme } from '../../core/records/scheme.js';
import type { ModelStore } from '../store/models.js';
import { type LoadedCorpus, reviewedPaper } from './loaded-corpus.js';
import { hasManyLabels, leastSure } from './many-labels.js';
import { suggestFromNames } from './name-guesses.js';
import type { NextQuery, ReviewAnswer } from './schemas.js';
import { partitionByStatus, type ReadingStatus } from './standing.js';

const DEFAULTS = { limit: 10, recall: 0.95 };
const CURVE_POINTS = 100;
/** Labels that say nothing about a paper's subject. Any other label is used as the initial query. */
const GENERIC_LABEL = /^(?:relevant|include[ds]?|yes|true|keep|eligible|\d+)$/i;

function toQueryPaper(text: string | undefined): Paper | undefined {
  return text?.trim() ? { ...emptyPaper(), abstract: text } : undefined;
}

function scoresFor(
  corpus: LoadedCorpus,
  { imported, decided, unread }: ReadingStatus,
  label: string,
  q: string | undefined,
): { model: Hyperplane; scores: Float32Array } {
  const { space, isTitleAlone } = corpus.survey;
  const has = (row: number): boolean => corpus.labels[row].includes(label);
  const read = [...imported, ...decided];
  const query = toQueryPaper(q) ?? toQueryPaper(GENERIC_LABEL.test(label) ? undefined : label);
  const reading = { found: read.filter(has), rejected: read.filter((row) => !has(row)), unread };
  const model = sift(space, reading, query);
  const scores = new Float32Array(corpus.keys.length).map((_, row) => scoreRow(space, model, row));
  levelTitles(scores, unread, isTitleAlone);
  return { model, scores };
}

function explainSuggestion(space: PaperSpace, paper: Paper, model: Hyperplane | undefined): Explanation {
  const { terms, values } = space.vectorizeTerms(paper);
  return explainTerms(
    paper,
    space,
    terms,
    Float64Array.from(values, (value, i) => value * (model?.weights[terms[i]] ?? 0)),
  );
}

function measureProgress(
  corpus: LoadedCorpus,
  { imported, decided, unread }: ReadingStatus,
  label: string | undefined,
  recall: number,
): Pick<ReviewAnswer<'next'>, 'progress' | 'curve' | 'warnings'> {
  const counts = { labelled: imported.length + decided.length, unlabelled: unread.length };
  if (!label) return { progress: { ...counts, found: null, pValue: null, mayStop: null }, curve: [], warnings: [] };
  const has = (row: number): boolean => corpus.labels[row].includes(label);
  const hits = decided.map(has);
  let found = imported.filter(has).length;
  const curve = [{ labelled: imported.length, found }];
  for (const [at, isHit] of hits.entries()) {
    found += Number(isHit);
    if ((hits.length - 1 - at) % Math.ceil(hits.length / CURVE_POINTS) === 0)
      curve.push({ labelled: imported.length + at + 1, found });
  }
  // If no import mentions the label, the imported papers were not screened for it, so any of them may still have it.
  const wasLookedFor = corpus.keys.some(({ labels, not }) => labels.includes(label) || not.includes(label));
  const isDecided = new Set(corpus.decisions.map(({ row }) => row));
  const unchecked = wasLookedFor ? 0 : imported.filter((row) => !isDecided.has(row)).length;
  const pValue = hits.length === 0 ? 1 : stoppingPValue(hits, found, unread.length + unchecked, recall);
  const message = `${unchecked} papers came with other labels, so they are not offered. No import names "${label}", so for stopping they count as unread. To sift them, import them without their labels.`;
  const warnings = unchecked > 0 ? [{ code: 'imported_labels', message }] : [];
  return { progress: { ...counts, found, pValue, mayStop: pValue < 1 - CONFIDENCE }, curve, warnings };
}

/** `model` explains the suggestion. */
type ExplainedSuggestion = Suggestion & { model?: Hyperplane };

/** What is stored beside a corpus's papers. */
interface Context {
  name: string;
  scheme: Scheme | null;
  models: ModelStore;
}

/**
 * Chooses the papers whose labels would teach a model the most. A paper that is known to lack every label is left out.
 */
function instructivePapers(
  corpus: LoadedCorpus,
  { name, scheme, models: store }: Context,
  status: ReadingStatus,
  query: Paper | undefined,
  count: number,
): ExplainedSuggestion[] {
  const { space } = corpus.survey;
  const labelled = [...status.imported, ...status.decided];
  const [outsiders, unread] = [true, false].map((side) =>
    status.unread.filter((row) => (scheme !== null && lacksAll(scheme, corpus.lacking[row])) === side),
  );
  // Follow the person's query until there are labelled papers to learn from.
  const followsQuery = query !== undefined && labelled.length === 0;
  if (scheme && hasFewLabels(scheme.labels.length, labelled.length) && !followsQuery)
    return suggestFromNames(corpus, scheme, { known: [...labelled, ...outsiders], unread }, count);
  const multiLabel = labelled.some((row) => corpus.labels[row].length > 1);
  const prior = (): Hyperplane => sift(space, { found: [], rejected: labelled, unread }, query);
  const isMany = hasManyLabels(scheme, corpus.labels);
  const unsure = isMany && !followsQuery && leastSure(store, name, corpus, unread, count);
  if (unsure) return unsure;
  // Until a corpus of many labels has a model, the papers that are least like the labelled ones come first.
  const labelsAt = (row: number): readonly string[] => (isMany ? [] : corpus.labels[row]);
  const { suggestions, models } = mostInstructive(space, { labelled, unread, labelsAt, multiLabel }, prior, count);
  return suggestions.map((suggestion) => ({ ...suggestion, model: models.get(suggestion.labels[0]) }));
}

export function nextPapers(
  corpus: LoadedCorpus,
  context: Context,
  { label: asked, q, recall = DEFAULTS.recall, limit = DEFAULTS.limit, after = 0 }: NextQuery,
): ReviewAnswer<'next'> {
  const { space, firstCopies } = corpus.survey;
  const [label, count] = [asked?.trim() ? corpus.respell(asked) : undefined, after + limit];
  const status = partitionByStatus(corpus, label);
  let offers: ExplainedSuggestion[];
  if (label) {
    const { model, scores } = scoresFor(corpus, status, label, q);
    offers = bestRows(status.unread, scores, count).map((row) => ({ row, score: scores[row], labels: [], model }));
  } else offers = instructivePapers(corpus, context, status, toQueryPaper(q), count);
  const copies = new Map(offers.map(({ row }): [number, number[]] => [firstCopies[row], []]));
  for (const [row, first] of firstCopies.entries()) copies.get(first)?.push(row);
  const papers = offers.slice(after).map(({ row, score, labels, model }) => ({
    ...corpus.listed(row),
    score: sigmoid(score),
    suggested: labels,
    duplicates: (copies.get(firstCopies[row]) ?? []).filter((copy) => copy !== row).map((copy) => corpus.keys[copy].id),
    explanation: explainSuggestion(space, reviewedPaper(corpus.fieldsAt(row)), model),
  }));
  return {
    papers,
    ...measureProgress(corpus, status, label, recall),
    next: status.unread.length > count && offers.length === count ? count : null,
  };
}

/**
 * Ranks all papers, read or not, by how likely they are to have the label. Returns their database numbers and scores.
 */
export function rankPapers(
  corpus: LoadedCorpus,
  { label, q }: { label: string; q?: string },
): { numbers: number[]; scores: number[] } {
  const respelled = corpus.respell(label);
  const { scores } = scoresFor(corpus, partitionByStatus(corpus, respelled), respelled, q);
  const rows = [...corpus.keys.keys()].sort((a, b) => scores[b] - scores[a]);
  return { numbers: rows.map((row) => corpus.keys[row].number), scores: rows.map((row) => sigmoid(scores[row])) };
}
