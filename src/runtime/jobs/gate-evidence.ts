// Collects the evidence for the gate, by running a candidate and the active version on the same papers.
import type { BaseEvidence, PairedPrediction, ScratchEvidence } from '../../core/learn/gate/gate.js';
import { byHash, type HeldOutRecord } from '../../core/learn/gate/held-out.js';
import type { ActivePrediction } from '../../core/learn/gate/swapped-labels.js';
import { labelProbability } from '../../core/learn/scoring/decision.js';
import type { Model } from '../../core/learn/scoring/model.js';
import { createPredictor } from '../../core/learn/scoring/predictor.js';
import type { PredictionOutcome } from '../../core/metrics/figures.js';
import { seededRandom, shuffle } from '../../core/metrics/random.js';
import { WORD_VECTORS } from '../readers/learned-parts.js';
import type { StoredTraining } from './stored-training.js';
import type { VersionHistory } from './version-history.js';

export interface ActiveVersion {
  model: Model;
  history: VersionHistory;
}

/**
 * The most papers in each of the gate's two samples: papers that are new to the active version, and papers it learned.
 */
const MOST_PAPERS = 10_000;

function createAnswerer(
  model: Model,
  { paperAt, labelsAt }: StoredTraining,
): (index: number) => Omit<ActivePrediction, 'isNew'> {
  const predict = createPredictor(model, WORD_VECTORS);
  const labels = model.card.labels.map(({ label }) => label);
  const numbers = new Map(labels.map((label, number) => [label, number]));
  return (index) => {
    const { decision } = predict(paperAt(index));
    const wanted = labelsAt(index);
    return {
      wanted,
      given: decision?.labels.map((label) => labels[label]) ?? [],
      probability: Math.max(
        0,
        ...wanted.map((label) => (decision ? labelProbability(decision, numbers.get(label) ?? -1) : 0)),
      ),
    };
  };
}

function predictWithActive(
  stored: StoredTraining,
  indexes: number[],
  active: ActiveVersion,
): (ActivePrediction & { index: number })[] {
  const wasLearned = active.history.learnedFrom(stored);
  const answer = createAnswerer(active.model, stored);
  shuffle(indexes, seededRandom(1));
  return [true, false].flatMap((isNew) =>
    indexes
      .filter((index) => wasLearned(index) !== isNew)
      .slice(0, MOST_PAPERS)
      .map((index) => ({ ...answer(index), isNew, index })),
  );
}

/** Compares both versions on the active version's held-out papers that are in its corpus but not in the candidate's. */
function otherPapers(candidate: Model, stored: StoredTraining, { history }: ActiveVersion): PairedPrediction[] {
  const record = history.record();
  const root = record && history.rootCorpus !== stored.corpus ? history.root() : undefined;
  if (!record || !root) return [];
  const [known, learned, answer] = [byHash(record), new Set(stored.textHashes), createAnswerer(candidate, root)];
  const indexes = [...root.textHashes.keys()].filter(
    (index) => known.has(root.textHashes[index]) && !learned.has(root.textHashes[index]),
  );
  return shuffle(indexes, seededRandom(1))
    .slice(0, MOST_PAPERS)
    .map((index) => {
      const { wanted, given } = answer(index);
      return { wanted, candidate: given, active: known.get(root.textHashes[index])?.given ?? [] };
    });
}

/** Collects the evidence on a candidate that was trained from scratch. */
export function scratchEvidence(
  candidate: { model: Model; record: HeldOutRecord },
  stored: StoredTraining,
  active: ActiveVersion,
): ScratchEvidence {
  const record = active.history.record();
  const [candidateByHash, activeByHash] = [byHash(candidate.record), record && byHash(record)];
  const indexes = [...stored.textHashes.keys()].filter((index) => candidateByHash.has(stored.textHashes[index]));
  const activePredictions = predictWithActive(stored, indexes, active);
  const heldOut: PairedPrediction[] = [];
  const shared: Record<'candidate' | 'active', PredictionOutcome[]> = { candidate: [], active: [] };
  for (const { index, wanted, given, isNew } of activePredictions) {
    const candidateOutcome = candidateByHash.get(stored.textHashes[index]) as PredictionOutcome;
    const earlier = activeByHash?.get(stored.textHashes[index]);
    if (earlier || isNew) heldOut.push({ wanted, candidate: candidateOutcome.given, active: earlier?.given ?? given });
    if (!earlier) continue;
    shared.candidate.push(candidateOutcome);
    shared.active.push(earlier);
  }
  const others = otherPapers(candidate.model, stored, active);
  const retired = stored.scheme?.deprecated?.map(({ label }) => label);
  return {
    activePredictions,
    heldOut,
    others,
    shared,
    recorded: Math.min(MOST_PAPERS, activeByHash?.size ?? 0),
    retired,
  };
}

/** Collects the evidence on a candidate that is a base model with corrections. */
export function correctionEvidence(
  candidate: Model,
  stored: StoredTraining,
  active: ActiveVersion,
): Pick<BaseEvidence, 'activePredictions' | 'corrections'> {
  const activePredictions = predictWithActive(stored, [...stored.textHashes.keys()], active);
  const answer = createAnswerer(candidate, stored);
  const corrections = activePredictions.map(({ index, wanted, given }) => ({
    wanted,
    candidate: answer(index).given,
    active: given,
  }));
  return { activePredictions, corrections };
}

/**
 * Counts the base's held-out papers to which the corrections give entirely different labels. The evaluation does not
 * cover those papers.
 */
export function overruledPapers(base: HeldOutRecord, corrections: StoredTraining): BaseEvidence['overruled'] {
  const [known, labels] = [byHash(base), new Set(base.papers.flatMap(({ wanted }) => wanted))];
  const overruled = [...corrections.textHashes.keys()].filter((index) => {
    const [was, is] = [known.get(corrections.textHashes[index])?.wanted, corrections.labelsAt(index)];
    return (
      was &&
      is.every((label) => labels.has(label)) &&
      !was.some((label) => is.includes(label)) &&
      was.length + is.length > 0
    );
  });
  return { papers: overruled.length, of: known.size };
}
