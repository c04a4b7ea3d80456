import { createSharedReader, type Dictionaries } from '../../features/shared-words.js';
import { NO_TERMS } from '../../features/sparse.js';
import { knownShare } from '../../features/vectorizer.js';
import { normalisedPartText, type Paper } from '../../paper/paper.js';
import { UNDETERMINED } from '../../text/language.js';
import { paperLanguage } from '../../text/paper-language.js';
import { TABLE_LANGUAGES, type WordVectors } from '../../vectors/word-vectors.js';
import { backOff, STAGE_PARTS } from './back-off.js';
import { toProbabilities } from './calibration.js';
import { createCorrectedScorer } from './corrected-scorer.js';
import { crossLingualLogOdds, isNearLabels } from './cross-lingual.js';
import { type Decision, decideAs } from './decision.js';
import { explain, type StageEvidence } from './explanation.js';
import { createIndexPredictor } from './index-predictor.js';
import type { Model } from './model.js';
import type { Prediction, Predictor, SharedReading } from './prediction.js';
import { createScopeTest, type Scope } from './scope.js';
import { stageFeatures } from './stage.js';
import { createStageScorer } from './stage-scorer.js';

/**
 * If a model knows this share of a text's words, the text is taken to be in one of the model's languages. That avoids
 * calling the language detector, which is slower than the model.
 */
const FAMILIAR_SHARE = 0.9;

/**
 * A text of undetermined language is foreign to an English model only if the model knows less than this share of its
 * words. A title full of Latin names is undetermined too, but a model of science knows more of its words.
 */
const UNFAMILIAR_SHARE = 0.4;

/** The paper's language if the model was not trained on it, or else null. `known` is the share of known words. */
function findForeignLanguage(
  paper: Paper,
  shared: SharedReading,
  languages: readonly string[],
  known: number,
): string | null {
  if (known >= FAMILIAR_SHARE || languages.length === 0) return null;
  if (shared.language === undefined) shared.language = paperLanguage(paper);
  const { language } = shared;
  if (language === UNDETERMINED) return known < UNFAMILIAR_SHARE && languages.join() === 'en' ? language : null;
  return language === null || languages.includes(language) ? null : language;
}

/** A text of more words than this skips the `subjectCheck`. The title counts as often as the recipe repeats it. */
export const SHORT_TEXT_WORDS = 40;

type PaperTest = (paper: Paper, shared: SharedReading) => boolean;

function createPaperTest(scope: Scope | undefined, { card }: Model, dictionaries: Dictionaries): PaperTest {
  if (!scope) return () => true;
  const read = createSharedReader({ ...card.recipe.features, titleFeatures: [] }, scope.vocabulary, dictionaries);
  const test = createScopeTest(scope);
  return (paper, { scans }) => test(read(paper, scans));
}

/** The paper with its printed translation swapped in, if it has a translated abstract in one of the languages. */
function translationInto(paper: Paper, languages: readonly string[]): Paper | undefined {
  const found = paper.translations?.find(({ language, abstract }) => abstract && languages.includes(language ?? ''));
  return found && { ...paper, ...found, translations: [], abstractIsTranslated: false };
}

/**
 * Without `table`, the model abstains on the languages that it was not trained on. Predictors that share `dictionaries`
 * tokenise each paper only once.
 */
export function createPredictor(model: Model, table?: WordVectors, dictionaries: Dictionaries = new Map()): Predictor {
  if (model.index) return createIndexPredictor(model, table);
  const { card } = model;
  const { recipe } = card;
  const corrected = model.corrections && createCorrectedScorer(model);
  const scorers = corrected
    ? [corrected]
    : stageFeatures(recipe).map((features, i) => createStageScorer(model.stages[i], features, recipe));
  const readers = scorers.map(({ features, vocabulary }) => createSharedReader(features, vocabulary, dictionaries));
  const [isInScope, namesSubject] = [model.scope, model.subjectCheck].map((scope) =>
    createPaperTest(scope, model, dictionaries),
  );
  /** Corrections widen a model's scope: to papers like the corrected ones, and to papers that get a new label. */
  const isCoveredByCorrection = ({ labels }: Decision, evidence: StageEvidence | undefined): boolean =>
    corrected !== undefined &&
    evidence !== undefined &&
    (labels.some((label) => label >= model.stages[0].calibration.length) ||
      corrected.isNearCorrection(evidence.vector));

  const { crossLingual } = model;
  /** Only the base's words count as known, because words that a correction adds do not teach their language. */
  const trainedWords = crossLingual ? model.stages[0].vocabulary.words.length : Number.POSITIVE_INFINITY;

  const predictThroughTable = (
    paper: Paper,
    shared: SharedReading,
    abstention: Prediction,
    evidence: StageEvidence | undefined,
  ): Prediction => {
    const { foreignLanguage } = abstention;
    if (!crossLingual || !table) return abstention;
    if (shared.tableVector === undefined)
      shared.tableVector = table.embedPaper(paper, foreignLanguage as string) ?? null;
    if (!shared.tableVector) {
      // The detector assigns some language to most gibberish, so report the language as undetermined.
      const isGibberish = TABLE_LANGUAGES.has(foreignLanguage as string);
      return isGibberish ? { ...abstention, foreignLanguage: UNDETERMINED } : abstention;
    }
    const tableLogOdds = crossLingualLogOdds(crossLingual, shared.tableVector);
    const logOdds = corrected ? corrected.logOdds(evidence?.vector ?? NO_TERMS, tableLogOdds) : tableLogOdds;
    const decision = decideAs(card, toProbabilities(logOdds, card.multiLabel));
    const outOfScope = !isNearLabels(crossLingual, shared.tableVector) && !isCoveredByCorrection(decision, evidence);
    return { decision, noUsableWords: false, foreignLanguage, tableLogOdds, outOfScope };
  };

  const predict: Predictor = (paper, shared = { scans: new Map() }) => {
    let evidence: StageEvidence | undefined;
    let known = 0;
    let length = 0;
    const scoreStage = (stage: number): Float64Array | null => {
      if (recipe.backOff && !normalisedPartText(paper, STAGE_PARTS[stage])) return null;
      const scorer = scorers[stage];
      const words = readers[stage](paper, shared.scans);
      const vector = scorer.vectorize(words);
      if (vector.terms.length === 0) return null;
      evidence = { scorer, vector };
      known = knownShare(words, trainedWords);
      length = words.length;
      return toProbabilities(scorer.logOdds(vector), card.multiLabel);
    };
    const probabilities = recipe.backOff ? null : scoreStage(0);
    const decision = recipe.backOff
      ? backOff(scoreStage, recipe.backOff)
      : probabilities && decideAs(card, probabilities);
    const foreignLanguage = findForeignLanguage(paper, shared, card.languages, known);
    if (!decision || foreignLanguage) {
      const abstention = { decision: null, noUsableWords: !decision, foreignLanguage, outOfScope: false };
      if (!foreignLanguage) return abstention;
      const translation = translationInto(paper, card.languages);
      if (!translation) return predictThroughTable(paper, shared, abstention, evidence);
      // Reading the translation overwrites the buffers that hold the paper's words.
      shared.scans.clear();
      return predict(translation);
    }
    const noUsableWords =
      length <= SHORT_TEXT_WORDS && !namesSubject(paper, shared) && !isCoveredByCorrection(decision, evidence);
    const outOfScope = !isInScope(paper, shared) && !isCoveredByCorrection(decision, evidence);
    return {
      decision: noUsableWords ? null : decision,
      noUsableWords,
      foreignLanguage,
      outOfScope,
      explain: (label) => explain(paper, evidence as StageEvidence, label),
    };
  };
  return predict;
}
