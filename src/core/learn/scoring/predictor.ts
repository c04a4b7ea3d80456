import { createSharedReader, type Scans } from '../../features/shared-words.js';
import type { SparseVector } from '../../features/sparse.js';
import { knownShare } from '../../features/vectorizer.js';
import { type Paper, textOf } from '../../paper/paper.js';
import { languageOf, UNDETERMINED } from '../../text/language.js';
import { backOff, STAGE_PARTS } from './back-off.js';
import { probabilitiesOf } from './calibration.js';
import { createCorrectedScorer } from './corrected-scorer.js';
import { type Decision, decideAs } from './decision.js';
import type { Model } from './model.js';
import { createScopeTest, type Scope } from './scope.js';
import { stageFeatures } from './stage.js';
import { createStageScorer, type StageScorer } from './stage-scorer.js';

export interface Prediction {
  /** Null when the model abstains, for one of the reasons below or both. */
  decision: Decision | null;
  noUsableWords: boolean;
  /** The paper's language, when the model was not trained on it. */
  foreignLanguage: string | null;
  /** Whether the paper is unlike those that the model learned from. The decision takes no account of it. */
  outOfScope: boolean;
  /** The last stage that was asked, and the paper as that stage saw it. */
  evidence: { scorer: StageScorer; vector: SparseVector } | undefined;
}

/** What the models that are asked about one paper have worked out so far, so that none repeats it. */
export interface SharedReading {
  scans: Scans;
  language?: string | null;
}

export type Predictor = (paper: Paper, shared?: SharedReading) => Prediction;

/**
 * Text of which a model knows this share of the words is in one of its languages. That saves asking the detector,
 * which is slower than the model.
 */
const FAMILIAR_SHARE = 0.9;

/** The language of what models read: the title and the abstract. */
export function paperLanguage(paper: Paper): string | null {
  return paper.language !== undefined
    ? paper.language
    : languageOf(`${textOf(paper, 'title')} ${textOf(paper, 'abstract')}`);
}

/** A shorter text is a few sentences, and says no more of the language than the abstract. */
const FEWEST_BODY_CHARACTERS = 400;
const SAMPLED_SECTIONS = 4;

/** A paper's own language is that of its text, whatever its abstract is in. */
export function documentLanguage(paper: Paper): string | null {
  const texts = paper.sections.map(({ text }) => text).sort((a, b) => b.length - a.length);
  // An epigraph or a translated summary may open a section, so each is sampled from its middle.
  const sample = texts
    .slice(0, SAMPLED_SECTIONS)
    .map((text) => text.slice(Math.max(0, text.length / 2 - 250)).slice(0, 500))
    .join(' ');
  return (sample.length >= FEWEST_BODY_CHARACTERS ? languageOf(sample) : null) ?? paperLanguage(paper);
}

/** A title of Latin names has no language that can be named either, but a model of science knows more of its words. */
const UNFAMILIAR_SHARE = 0.4;

/** `known` is the share of the paper's words that the model knows. */
function foreignLanguageOf(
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

/** A text of more words than this, with its title counted as often as the recipe repeats it, has enough to go on. */
export const SHORT_TEXT_WORDS = 40;

type PaperTest = (paper: Paper, shared: SharedReading) => boolean;

function createPaperTest(scope: Scope | undefined, { card }: Model): PaperTest {
  if (!scope) return () => true;
  const read = createSharedReader({ ...card.recipe.features, titleFeatures: [] }, scope.vocabulary);
  const test = createScopeTest(scope);
  return (paper, { scans }) => test(read(paper, scans));
}

export function createPredictor(model: Model): Predictor {
  const { card } = model;
  const { recipe } = card;
  const corrected = model.corrections && createCorrectedScorer(model);
  const scorers = corrected
    ? [corrected]
    : stageFeatures(recipe).map((features, i) => createStageScorer(model.stages[i], features, recipe));
  const readers = scorers.map(({ features, vocabulary }) => createSharedReader(features, vocabulary));
  const [isInScope, namesSubject] = [model.scope, model.subjectCheck].map((scope) => createPaperTest(scope, model));
  /** Corrections widen what a model covers: by their own papers, and by the labels that they add. */
  const isTaught = ({ labels }: Decision, evidence: Prediction['evidence']): boolean =>
    corrected !== undefined &&
    evidence !== undefined &&
    (labels.some((label) => label >= model.stages[0].calibration.length) ||
      corrected.isNearCorrection(evidence.vector));

  return (paper, shared = { scans: new Map() }) => {
    let evidence: Prediction['evidence'];
    let known = 0;
    let length = 0;
    const ask = (stage: number): Float64Array | null => {
      if (recipe.backOff && !textOf(paper, STAGE_PARTS[stage])) return null;
      const scorer = scorers[stage];
      const words = readers[stage](paper, shared.scans);
      const vector = scorer.vectorize(words);
      if (vector.terms.length === 0) return null;
      evidence = { scorer, vector };
      known = knownShare(words);
      length = words.length;
      return probabilitiesOf(scorer.logOdds(vector), card.multiLabel);
    };
    const probabilities = recipe.backOff ? null : ask(0);
    const decision = recipe.backOff ? backOff(ask, recipe.backOff) : probabilities && decideAs(card, probabilities);
    const foreignLanguage = foreignLanguageOf(paper, shared, card.languages, known);
    if (!decision || foreignLanguage)
      return { decision: null, noUsableWords: !decision, foreignLanguage, outOfScope: false, evidence };
    const noUsableWords = length <= SHORT_TEXT_WORDS && !namesSubject(paper, shared) && !isTaught(decision, evidence);
    const outOfScope = !isInScope(paper, shared) && !isTaught(decision, evidence);
    return { decision: noUsableWords ? null : decision, noUsableWords, foreignLanguage, outOfScope, evidence };
  };
}
