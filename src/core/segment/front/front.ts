// A paper's front matter, from its labelled opening pages: `/is-cs` stops here, and `/classify` starts here.
import { emptyPaper, type Paper } from '../../paper/paper.js';
import { looksEnglish } from '../../text/language.js';
import { firstWords } from '../../text/normalise.js';
import type { LabelledOpening } from '../labels/label-lines.js';
import { type Labels, type LineLabel, linesLabelled } from '../labels/labels.js';
import { isProse } from '../layout/blocks.js';
import type { Flow } from '../layout/flow.js';
import { type Line, sameSize } from '../layout/line.js';
import { COPYRIGHT, isReferencesHeading, wordCount } from '../wording.js';
import { abstractText } from './abstract.js';
import { authorNames } from './authors.js';
import { findIdentifiers } from './identifiers.js';
import { keywordsIn } from './keywords.js';
import { titleText } from './title.js';

/** About as much as a title and a long abstract. */
export const OPENING_WORDS = 400;

export type FrontMatter = Pick<Paper, 'title' | 'authors' | 'abstract' | 'keywords'>;

export function frontMatterOf(flow: Flow, labels: Labels): FrontMatter {
  const lines = flow.lines.filter((line) => labels.has(line));
  const [title, authors, abstract, keywords] = (['title', 'author', 'abstract', 'keywords'] as const).map((label) =>
    linesLabelled(lines, labels, label),
  );
  // A title page and the first page of the text may both name the authors.
  const page = authors.find((line) => line.page >= (title[0]?.page ?? 0))?.page ?? authors[0]?.page;
  return {
    title: titleText(title, flow) || null,
    authors: authorNames(authors.filter((line) => line.page === page)),
    abstract: abstract.length > 0 ? abstractText(abstract, flow) : null,
    keywords: keywordsIn(keywords, flow),
  };
}

/** The lines of the opening's sentences, but for some that have a label. */
function sentencesOf({ blocks, body }: Flow, isLeftOut: (line: Line) => boolean): Line[] {
  return blocks
    .slice(0, OPENING_WORDS)
    .filter(
      (block) => sameSize(block.size, body.size) && isProse(block, 15) && !COPYRIGHT.test(block.text.slice(0, 300)),
    )
    .flatMap((block) => block.lines)
    .filter((line) => !isLeftOut(line));
}

/** The second pass has not run, so this tells the rest apart only as far as identifiers need. */
function roughLabels({ flow, labels }: LabelledOpening, sentences: readonly Line[]): (line: Line) => LineLabel {
  const list = flow.lines.findIndex(({ text }) => text.length < 40 && isReferencesHeading(text));
  const [text, furniture, cover] = [
    [...sentences, ...(list < 0 ? [] : flow.lines.slice(list))],
    flow.furniture,
    flow.cover,
  ].map((lines) => new Set(lines));
  return (line) =>
    labels.get(line) ??
    (text.has(line) ? 'body' : furniture.has(line) ? 'furniture' : cover.has(line) ? 'cover' : 'note');
}

/** A paper with no sections or references. */
export function openingPaper(opening: LabelledOpening): Paper {
  const { flow, labels, isTextEnglish } = opening;
  const front = frontMatterOf(flow, labels);
  const abstractIsTranslated =
    isTextEnglish === true && wordCount(front.abstract ?? '') >= 20 && !looksEnglish(front.abstract ?? '');
  const leftOut = new Set<LineLabel | undefined>([
    'title',
    'translation',
    'cover',
    'neighbour',
    ...(abstractIsTranslated ? (['abstract', 'keywords'] as const) : []),
  ]);
  const isLeftOut = (line: Line): boolean => leftOut.has(labels.get(line));
  const sentences = sentencesOf(flow, isLeftOut);
  // With too few sentences, as on slides, every line is wanted. Plain text always gives them all, however it is wrapped.
  const enough =
    flow.body.typeset && sentences.reduce((sum, { text }) => sum + wordCount(text), 0) >= OPENING_WORDS / 4;
  const lines = (enough ? sentences : flow.lines.filter((line) => !isLeftOut(line))).slice(0, OPENING_WORDS);
  return {
    ...emptyPaper(),
    ...front,
    ...(abstractIsTranslated && { abstractIsTranslated }),
    identifiers: findIdentifiers(flow, roughLabels(opening, sentences)).identifiers,
    opening: firstWords(
      flow.join(lines.map(({ text }) => text)),
      OPENING_WORDS - (front.title ? wordCount(front.title) : 0),
    ),
  };
}
