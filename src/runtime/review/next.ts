// What a reviewer should read next, and how far the review has come.
import { sigmoid } from '../../core/learn/learners/learner.js';
import { mostInstructive, type Suggestion } from '../../core/learn/review/labelling.js';
import { bestRows, type Hyperplane, type PaperSpace, scoreOf } from '../../core/learn/review/paper-space.js';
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
import { type Standing, standingOf } from './standing.js';

const USUAL = { limit: 10, recall: 0.95 };
const CURVE_POINTS = 100;
/** Labels that say nothing of the papers that have them. Any other serves as a first query. */
const BARE_VERDICT = /^(?:relevant|include[ds]?|yes|true|keep|eligible|\d+)$/i;

function queryOf(text: string | undefined): Paper | undefined {
  return text?.trim() ? { ...emptyPaper(), abstract: text } : undefined;
}

function scoresFor(
  corpus: LoadedCorpus,
  { imported, decided, unread }: Standing,
  label: string,
  q: string | undefined,
): { model: Hyperplane; scores: Float32Array } {
  const { space, isTitleAlone } = corpus.survey;
  const has = (row: number): boolean => corpus.labels[row].includes(label);
  const read = [...imported, ...decided];
  const query = queryOf(q) ?? queryOf(BARE_VERDICT.test(label) ? undefined : label);
  const reading = { found: read.filter(has), rejected: read.filter((row) => !has(row)), unread };
  const model = sift(space, reading, query);
  const scores = new Float32Array(corpus.keys.length).map((_, row) => scoreOf(space, model, row));
  levelTitles(scores, unread, isTitleAlone);
  return { model, scores };
}

function reasonsOf(space: PaperSpace, paper: Paper, model: Hyperplane | undefined): Explanation {
  const { terms, values } = space.termsOf(paper);
  return explainTerms(
    paper,
    space,
    terms,
    Float64Array.from(values, (value, i) => value * (model?.weights[terms[i]] ?? 0)),
  );
}

function progressOf(
  corpus: LoadedCorpus,
  { imported, decided, unread }: Standing,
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
  // Imports that never name the label cannot have been looking for it, so any of their papers may still have it.
  const wasLookedFor = corpus.keys.some(({ labels, not }) => labels.includes(label) || not.includes(label));
  const isDecided = new Set(corpus.decisions.map(({ row }) => row));
  const unchecked = wasLookedFor ? 0 : imported.filter((row) => !isDecided.has(row)).length;
  const pValue = hits.length === 0 ? 1 : stoppingPValue(hits, found, unread.length + unchecked, recall);
  const message = `${unchecked} papers came with other labels, so they are not offered. No import names "${label}", so for stopping they count as unread. To sift them, import them without their labels.`;
  const warnings = unchecked > 0 ? [{ code: 'imported_labels', message }] : [];
  return { progress: { ...counts, found, pValue, mayStop: pValue < 1 - CONFIDENCE }, curve, warnings };
}

/** `model` explains the suggestion. */
type Offer = Suggestion & { model?: Hyperplane };

/** What is stored beside a corpus's papers. */
interface Context {
  name: string;
  scheme: Scheme | null;
  models: ModelStore;
}

/** A paper that is known to belong to no label is not offered again. */
function instructivePapers(
  corpus: LoadedCorpus,
  { name, scheme, models: store }: Context,
  standing: Standing,
  query: Paper | undefined,
  count: number,
): Offer[] {
  const { space } = corpus.survey;
  const labelled = [...standing.imported, ...standing.decided];
  const [outsiders, unread] = [true, false].map((side) =>
    standing.unread.filter((row) => (scheme !== null && lacksAll(scheme, corpus.lacking[row])) === side),
  );
  // Words to start from are the person's own wish, until there are labels to go by.
  const followsQuery = query !== undefined && labelled.length === 0;
  if (scheme && hasFewLabels(scheme.labels.length, labelled.length) && !followsQuery)
    return suggestFromNames(corpus, scheme, { known: [...labelled, ...outsiders], unread }, count);
  const multiLabel = labelled.some((row) => corpus.labels[row].length > 1);
  const prior = (): Hyperplane => sift(space, { found: [], rejected: labelled, unread }, query);
  const isMany = hasManyLabels(scheme, corpus.labels);
  const unsure = isMany && !followsQuery && leastSure(store, name, corpus, unread, count);
  if (unsure) return unsure;
  // Until a corpus of many labels has a model, the papers that are least like the labelled ones come first.
  const labelsOf = (row: number): readonly string[] => (isMany ? [] : corpus.labels[row]);
  const { suggestions, models } = mostInstructive(space, { labelled, unread, labelsOf, multiLabel }, prior, count);
  return suggestions.map((suggestion) => ({ ...suggestion, model: models.get(suggestion.labels[0]) }));
}

export function nextPapers(
  corpus: LoadedCorpus,
  context: Context,
  { label: asked, q, recall = USUAL.recall, limit = USUAL.limit, after = 0 }: NextQuery,
): ReviewAnswer<'next'> {
  const { space, firstCopies } = corpus.survey;
  const [label, count] = [asked?.trim() ? corpus.spelt(asked) : undefined, after + limit];
  const standing = standingOf(corpus, label);
  let offers: Offer[];
  if (label) {
    const { model, scores } = scoresFor(corpus, standing, label, q);
    offers = bestRows(standing.unread, scores, count).map((row) => ({ row, score: scores[row], labels: [], model }));
  } else offers = instructivePapers(corpus, context, standing, queryOf(q), count);
  const copies = new Map(offers.map(({ row }): [number, number[]] => [firstCopies[row], []]));
  for (const [row, first] of firstCopies.entries()) copies.get(first)?.push(row);
  const papers = offers.slice(after).map(({ row, score, labels, model }) => ({
    ...corpus.listed(row),
    score: sigmoid(score),
    suggested: labels,
    duplicates: (copies.get(firstCopies[row]) ?? []).filter((copy) => copy !== row).map((copy) => corpus.keys[copy].id),
    explanation: reasonsOf(space, reviewedPaper(corpus.fieldsAt(row)), model),
  }));
  return {
    papers,
    ...progressOf(corpus, standing, label, recall),
    next: standing.unread.length > count && offers.length === count ? count : null,
  };
}

/** Every paper, read or not, by its number in the database, and its score. The likeliest to have the label come first. */
export function rankPapers(
  corpus: LoadedCorpus,
  { label, q }: { label: string; q?: string },
): { numbers: number[]; scores: number[] } {
  const spelt = corpus.spelt(label);
  const { scores } = scoresFor(corpus, standingOf(corpus, spelt), spelt, q);
  const rows = [...corpus.keys.keys()].sort((a, b) => scores[b] - scores[a]);
  return { numbers: rows.map((row) => corpus.keys[row].number), scores: rows.map((row) => sigmoid(scores[row])) };
}
