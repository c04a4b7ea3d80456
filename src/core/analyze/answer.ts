// A paper and a question to an answer.

import type { Explanation } from '../learn/scoring/explanation.js';
import type { PredictorCache } from '../learn/scoring/predictor-cache.js';
import type { BodyBlock } from '../paper/body.js';
import type { FullRecord, Paper } from '../paper/paper.js';
import { emptyConfidence, emptyPublication } from '../paper/record.js';
import { authorNamed } from '../segment/front/author-details.js';
import type { Answer, Answers, ClassifyAnswer, Route, ScoredLabel, SegmentAnswer } from './answers.js';
import type { Phrases, Reading } from './phrases.js';
import { type BlockDetail, type Question, type QuestionOf, type Version, versionName } from './question.js';
import { categorize, judgeCs, judgeResearchPaper, type Notes } from './verdicts.js';

const NO_PHRASES: Phrases = { language: null, keyphrases: [], subtopics: [], warnings: [] };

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
  const given = Object.entries({ number, table, caption, reference }).filter(([, value]) => value !== undefined);
  return { type, text, section, boxes, ...Object.fromEntries(given) };
}

/** A paper that was read to the depth `full` has them. */
function fullParts({ full }: Paper, detail: BlockDetail = false): FullParts {
  const { sections, parsedReferences, captions, footnotes, tables, blocks, pageSizes } = full as FullRecord;
  const references = parsedReferences.map(({ text }) => text);
  const parts = { sections, references, parsedReferences, captions, footnotes, tables };
  return detail ? { ...parts, blocks: detail === 'linked' ? blocks : blocks.map(publicBlock), pageSizes } : parts;
}

function signature(version: Version): { model: string; modelDigest: string } {
  return { model: versionName(version), modelDigest: version.digest };
}

function classify(
  paper: Paper,
  question: QuestionOf<'classify'>,
  { language, keyphrases, subtopics, warnings: ofPhrases }: Phrases,
  notes: Notes,
): ClassifyAnswer {
  const { warnings } = notes;
  const verdict = judgeCs(paper, question, notes);
  const consulted = paper.structure ? [question.model, question.paperModel] : [question.model];
  const categories = new Map<string, ScoredLabel[]>();
  for (const { model, when } of question.categories) {
    if (when !== undefined && ![...categories.values()].flat().some(({ label }) => label === when)) continue;
    categories.set(model.name, categorize(paper, model, { limit: 0 }, notes).labels);
    consulted.push(model);
  }
  return {
    ...frontMatter(paper),
    language,
    ...judgeResearchPaper(paper, question.paperModel, notes),
    ...verdict,
    categories: Object.fromEntries(categories),
    keyphrases,
    subtopics,
    ...(question.full
      ? fullParts(paper, question.blocks)
      : { sections: paper.sections.map(({ text: _, ...outline }) => outline) }),
    models: Object.fromEntries(consulted.map((version) => [version.name, versionName(version)])),
    warnings: [...warnings, ...ofPhrases],
  };
}

function answerRoute(paper: Paper, question: Question, phrases: Phrases, notes: Notes): Answer {
  const { warnings } = notes;
  switch (question.route) {
    case 'is-cs': {
      const { isCs, csProbability } = judgeCs(paper, question, notes);
      // Written out, since this is the crawler's route and spreading is slow.
      const verdict = {
        isCs,
        csProbability,
        model: versionName(question.model),
        modelDigest: question.model.digest,
        warnings,
      };
      return paper.structure ? { ...verdict, ...judgeResearchPaper(paper, question.paperModel, notes) } : verdict;
    }
    case 'categorize':
      return { ...categorize(paper, question.model, question, notes), ...signature(question.model), warnings };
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
      return classify(paper, question, phrases, notes);
  }
}

/** The reading has the phrases that `phraseOptionsOf` the question asks for. */
export function answer<R extends Route>(
  { paper, phrases = NO_PHRASES }: Reading,
  asked: QuestionOf<R>,
  predictors: PredictorCache,
): Answers[R] {
  const question: Question = asked;
  const explain = 'explain' in question && question.explain;
  const explanations = explain ? new Map<string, Explanation>() : undefined;
  const notes = {
    scans: new Map(),
    predictors,
    table: predictors.table,
    warnings: paper.full ? [...paper.warnings, ...paper.full.warnings] : [...paper.warnings],
    explanations,
    explainsShippedOnly: explain === 'shipped',
  };
  // The compiler cannot follow that each case of the switch gives its own route's answer.
  const given = answerRoute(paper, question, phrases, notes) as Answers[R];
  return explanations ? { ...given, explanation: Object.fromEntries(explanations) } : given;
}
