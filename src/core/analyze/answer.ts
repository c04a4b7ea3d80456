// Builds a route's answer from a paper and a question.

import type { Explanation } from '../learn/scoring/explanation.js';
import type { PredictorCache } from '../learn/scoring/predictor-cache.js';
import type { BodyBlock } from '../paper/body.js';
import type { FullRecord, Paper } from '../paper/paper.js';
import { emptyConfidence, emptyPublication } from '../paper/record.js';
import { authorNamed } from '../segment/front/author-details.js';
import type { Answer, Answers, ClassifyAnswer, Route, ScoredLabel, SegmentAnswer } from './answers.js';
import type { PaperPhrases, PaperWithPhrases } from './phrases.js';
import { type BlockDetail, type Question, type RouteQuestion, type Version, versionName } from './question.js';
import { categorize, judgeCs, judgeResearchPaper, type VerdictContext } from './verdicts.js';

const NO_PHRASES: PaperPhrases = { language: null, keyphrases: [], subtopics: [], warnings: [] };

type FullParts = Pick<SegmentAnswer, Exclude<keyof FullRecord, 'warnings'> | 'references'>;

function frontMatter(paper: Paper): Omit<SegmentAnswer, keyof FullParts | 'warnings'> {
  const { title, authors, abstract, keywords, identifiers, pages } = paper;
  const { authorDetails = authors.map(authorNamed), publication = emptyPublication() } = paper;
  const { translations = [], confidence = emptyConfidence() } = paper;
  return {
    title,
    authors,
    authorDetails,
    abstract,
    keywords,
    translations,
    identifiers,
    publication,
    confidence,
    pages,
  };
}

function publicBlock({ type, text, section, boxes, number, table, caption, reference }: BodyBlock): BodyBlock {
  const optionalFields = Object.entries({ number, table, caption, reference }).filter(
    ([, value]) => value !== undefined,
  );
  return { type, text, section, boxes, ...Object.fromEntries(optionalFields) };
}

/** The parts of the full record. The paper must have been read to the depth `full`. */
function fullParts({ full }: Paper, detail: BlockDetail = false): FullParts {
  const { sections, parsedReferences, captions, footnotes, tables, blocks, pageSizes } = full as FullRecord;
  const references = parsedReferences.map(({ text }) => text);
  const parts = { sections, references, parsedReferences, captions, footnotes, tables };
  return detail ? { ...parts, blocks: detail === 'linked' ? blocks : blocks.map(publicBlock), pageSizes } : parts;
}

function versionFields(version: Version): { model: string; modelDigest: string } {
  return { model: versionName(version), modelDigest: version.digest };
}

function classify(
  paper: Paper,
  question: RouteQuestion<'classify'>,
  { language, keyphrases, subtopics, warnings: phraseWarnings }: PaperPhrases,
  context: VerdictContext,
): ClassifyAnswer {
  const { warnings } = context;
  const verdict = judgeCs(paper, question, context);
  const consulted = paper.structure ? [question.model, question.paperModel] : [question.model];
  const categories = new Map<string, ScoredLabel[]>();
  for (const { model, when } of question.categories) {
    if (when !== undefined && ![...categories.values()].flat().some(({ label }) => label === when)) continue;
    categories.set(model.name, categorize(paper, model, { limit: 0 }, context).labels);
    consulted.push(model);
  }
  return {
    ...frontMatter(paper),
    language,
    ...judgeResearchPaper(paper, question.paperModel, context),
    ...verdict,
    categories: Object.fromEntries(categories),
    keyphrases,
    subtopics,
    ...(question.full
      ? fullParts(paper, question.blocks)
      : { sections: paper.sections.map(({ text: _, ...outline }) => outline) }),
    models: Object.fromEntries(consulted.map((version) => [version.name, versionName(version)])),
    warnings: [...warnings, ...phraseWarnings],
  };
}

function answerRoute(paper: Paper, question: Question, phrases: PaperPhrases, context: VerdictContext): Answer {
  const { warnings } = context;
  switch (question.route) {
    case 'is-cs': {
      const { isCs, csProbability } = judgeCs(paper, question, context);
      // The fields are listed one by one, because spreading objects is slow and crawlers call this route in bulk.
      const verdict = {
        isCs,
        csProbability,
        model: versionName(question.model),
        modelDigest: question.model.digest,
        warnings,
      };
      return paper.structure ? { ...verdict, ...judgeResearchPaper(paper, question.paperModel, context) } : verdict;
    }
    case 'categorize':
      return { ...categorize(paper, question.model, question, context), ...versionFields(question.model), warnings };
    case 'segment':
      return { ...frontMatter(paper), ...fullParts(paper, question.blocks), warnings };
    case 'keyphrases':
      return {
        keyphrases: phrases.keyphrases,
        subtopics: phrases.subtopics,
        method: question.method,
        warnings: [...warnings, ...phrases.warnings],
      };
    case 'classify':
      return classify(paper, question, phrases, context);
  }
}

/** Answers a question about a paper. The paper must come with the phrases that `requiredPhraseOptions` asks for. */
export function answer<R extends Route>(
  { paper, phrases = NO_PHRASES }: PaperWithPhrases,
  asked: RouteQuestion<R>,
  predictors: PredictorCache,
): Answers[R] {
  const question: Question = asked;
  const explain = 'explain' in question && question.explain;
  const explanations = explain ? new Map<string, Explanation>() : undefined;
  const context = {
    scans: new Map(),
    predictors,
    warnings: paper.full ? [...paper.warnings, ...paper.full.warnings] : [...paper.warnings],
    explanations,
    explainsShippedOnly: explain === 'shipped',
  };
  // The compiler cannot follow that each case of the switch gives its own route's answer.
  const routeAnswer = answerRoute(paper, question, phrases, context) as Answers[R];
  return explanations ? { ...routeAnswer, explanation: Object.fromEntries(explanations) } : routeAnswer;
}
