// Builds a paper's front matter from its labelled opening pages. `/is-cs` stops here, and `/classify` starts here.
import { emptyPaper, type Paper } from '../../paper/paper.js';
import { looksEnglish } from '../../text/language.js';
import { firstWords } from '../../text/normalise.js';
import type { LabelledOpening } from '../labels/label-lines.js';
import { linesLabelled } from '../labels/labels.js';
import { isProse } from '../layout/blocks.js';
import type { Flow } from '../layout/flow.js';
import { type Line, sameSize } from '../layout/line.js';
import { COPYRIGHT, wordCount } from '../wording.js';
import { abstractText } from './abstract.js';
import { keywordsIn } from './keywords.js';
import type { LanguageVersions } from './languages.js';
import { titleText } from './title.js';

/** About the length of a title and a long abstract. */
export const OPENING_WORDS = 400;

/** The first `count` words of the running text, skipping the lines in `leftOut`. */
function openingWords(flow: Flow, leftOut: ReadonlySet<Line>, count: number): string {
  const { blocks, body } = flow;
  const sentences = blocks
    .slice(0, OPENING_WORDS)
    .filter(
      (block) => sameSize(block.size, body.size) && isProse(block, 15) && !COPYRIGHT.test(block.text.slice(0, 300)),
    )
    .flatMap((block) => block.lines)
    .filter((line) => !leftOut.has(line));
  // If there are too few sentences, as on slides, use every line. Plain text always uses every line, so that the result
  // does not depend on how it is wrapped.
  const enough = body.typeset && sentences.reduce((sum, { text }) => sum + wordCount(text), 0) >= OPENING_WORDS / 4;
  const lines = (enough ? sentences : flow.lines.filter((line) => !leftOut.has(line))).slice(0, OPENING_WORDS);
  return firstWords(flow.join(lines.map(({ text }) => text)), count);
}

/** A paper with its title, abstract, keywords and opening words. */
export function openingPaper({ flow, labels, pass }: LabelledOpening, versions: LanguageVersions): Paper {
  const {
    isTextEnglish,
    abstracts: [abstractLines = [], ...otherAbstracts],
    keywords,
    translatedTitles,
  } = versions;
  const titleLines = linesLabelled(pass.lines, labels, 'title');
  const title = titleText(titleLines, flow) || null;
  const abstract = abstractLines.length > 0 ? abstractText(abstractLines, flow) : null;
  const abstractIsTranslated =
    isTextEnglish === true && wordCount(abstract ?? '') >= 20 && !looksEnglish(abstract ?? '');
  const leftOut = [titleLines, linesLabelled(pass.lines, labels, 'neighbour'), ...translatedTitles, ...otherAbstracts];
  if (abstractIsTranslated) leftOut.push(abstractLines, keywords);
  return {
    ...emptyPaper(),
    title,
    abstract,
    keywords: keywordsIn(keywords, flow),
    ...(abstractIsTranslated && { abstractIsTranslated }),
    opening: openingWords(flow, new Set(leftOut.flat()), OPENING_WORDS - (title ? wordCount(title) : 0)),
  };
}
