// A paper and a question to an answer.
import { extractKeyphrases, type KeyphraseMethod, type Keyphrases } from '../keyphrases/extract.js';
import type { Ranker } from '../keyphrases/ranker.js';
import type { Explanation } from '../learn/explanation.js';
import { paperLanguage } from '../learn/predictor.js';
import { type Paper, textOf, type Warning } from '../paper/paper.js';
import { hasEnglishWords } from '../text/tags.js';
import type { Answers, ClassifyAnswer, ScoredLabel, SegmentAnswer } from './answers.js';
import { type Question, type Version, versionName } from './question.js';
import { categorize, judgeCs, judgeResearchPaper, type Notes } from './verdicts.js';
import { noUsableWords, unsupportedLanguage } from './warnings.js';

const CLASSIFY_KEYPHRASES = { method: 'auto', limit: 10 } as const;

/** The detector takes some short English titles for other languages, which the tagger's lexicon shows them not to be. */
function languageOfPaper(paper: Paper): string | null {
  const language = paperLanguage(paper);
  return language !== 'en' && hasEnglishWords(`${textOf(paper, 'title')} ${textOf(paper, 'abstract')}`)
    ? 'en'
    : language;
}

function findKeyphrases(
  paper: Paper,
  language: string | null,
  { method, limit }: { method: KeyphraseMethod; limit: number },
  ranker: () => Ranker,
  warnings: Warning[],
): Keyphrases {
  const who = 'The keyphrase finder';
  if (language !== null && language !== 'en') {
    warnings.push(unsupportedLanguage(who, language, ['en']));
    return { keyphrases: [], subtopics: [] };
  }
  const found = extractKeyphrases(paper, method, limit, ranker());
  if (found.keyphrases.length === 0) warnings.push(noUsableWords(who));
  return found;
}

function frontMatter(paper: Paper): Omit<SegmentAnswer, 'sections' | 'references' | 'warnings'> {
  const { title, authors, abstract, keywords, identifiers, pages } = paper;
  return { title, authors, abstract, keywords, identifiers, pages };
}

function signature(version: Version): { model: string; modelDigest: string } {
  return { model: versionName(version), modelDigest: version.digest };
}

function classify(
  paper: Paper,
  question: Question & { route: 'classify' },
  ranker: () => Ranker,
  notes: Notes,
): ClassifyAnswer {
  const { warnings } = notes;
  const verdict = judgeCs(paper, question.model, undefined, notes);
  const consulted = paper.structure ? [question.model, question.paperModel] : [question.model];
  const categories = new Map<string, ScoredLabel[]>();
  for (const { model, when } of question.categories) {
    if (when !== undefined && ![...categories.values()].flat().some(({ label }) => label === when)) continue;
    categories.set(model.name, categorize(paper, model, { limit: 0 }, notes).labels);
    consulted.push(model);
  }
  const language = languageOfPaper(paper);
  return {
    ...frontMatter(paper),
    language,
    ...judgeResearchPaper(paper, question.paperModel, notes),
    ...verdict,
    categories: Object.fromEntries(categories),
    ...findKeyphrases(paper, language, CLASSIFY_KEYPHRASES, ranker, warnings),
    ...(question.full
      ? { sections: paper.sections, references: paper.references }
      : { sections: paper.sections.map(({ text: _, ...outline }) => outline) }),
    models: Object.fromEntries(consulted.map((version) => [version.name, versionName(version)])),
    warnings,
  };
}

function answerRoute(paper: Paper, question: Question, ranker: () => Ranker, notes: Notes): Answers[keyof Answers] {
  const { warnings } = notes;
  switch (question.route) {
    case 'is-cs':
      return {
        ...judgeCs(paper, question.model, question.threshold, notes),
        ...(paper.structure && judgeResearchPaper(paper, question.paperModel, notes)),
        ...signature(question.model),
        warnings,
      };
    case 'categorize':
      return { ...categorize(paper, question.model, question, notes), ...signature(question.model), warnings };
    case 'segment':
      return { ...frontMatter(paper), sections: paper.sections, references: paper.references, warnings };
    case 'keyphrases':
      return {
        ...findKeyphrases(paper, languageOfPaper(paper), question, ranker, warnings),
        method: question.method,
        warnings,
      };
    case 'classify':
      return classify(paper, question, ranker, notes);
  }
}

/** `ranker` is called only for keyphrases, so that other routes need not load it. */
export function answer(paper: Paper, question: Question, ranker: () => Ranker): Answers[keyof Answers] {
  const explanations = 'explain' in question && question.explain ? new Map<string, Explanation>() : undefined;
  const given = answerRoute(paper, question, ranker, { warnings: [...paper.warnings], explanations });
  return explanations ? { ...given, explanation: Object.fromEntries(explanations) } : given;
}
