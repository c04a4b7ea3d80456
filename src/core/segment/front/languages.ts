// A paper may print its title, abstract and keywords in several languages. The main abstract and keywords are those in
// the language of the running text.
import type { Translation } from '../../paper/record.js';
import { identifyLanguage, looksEnglish } from '../../text/language.js';
import type { LabelledOpening } from '../labels/label-lines.js';
import { type LineLabel, linesLabelled, type Passage, splitIntoPassages } from '../labels/labels.js';
import { isProse } from '../layout/blocks.js';
import type { Line } from '../layout/line.js';
import { ABSTRACT_LABEL, KEYWORDS_LABEL, wordCount } from '../wording.js';
import { abstractText } from './abstract.js';
import { titleText } from './title.js';

/** The language of fewer words than this cannot be told. */
const FEWEST_WORDS = 25;
/** The language of the running text is judged from the starts of the last few paragraphs in the opening. */
const JUDGED = { blocks: 200, paragraphs: 4, characters: 500 };

/** The front matter's lines, sorted into the main version and its translations. */
export interface LanguageVersions {
  /** Undefined where the opening has too little text after its front matter to tell. */
  isTextEnglish: boolean | undefined;
  /** The main abstract comes first. */
  abstracts: Line[][];
  keywords: Line[];
  translatedTitles: Line[][];
}

function joinTexts(parts: readonly { text: string }[]): string {
  return parts.map(({ text }) => text).join(' ');
}

function isEnglishText({ flow, labels }: LabelledOpening): boolean | undefined {
  const paragraphs = flow.blocks
    .slice(0, JUDGED.blocks)
    .filter(({ lines, text }) => !labels.has(lines[0]) && text.length > JUDGED.characters / 3)
    .slice(-JUDGED.paragraphs)
    .filter((block) => isProse(block, FEWEST_WORDS));
  return paragraphs.length > 0
    ? looksEnglish(paragraphs.map(({ text }) => text.slice(0, JUDGED.characters)).join(' '))
    : undefined;
}

/**
 * Splits passages into abstracts. A new abstract starts at a label, or where long paragraphs switch between English and
 * another language.
 */
function splitAbstracts(passages: readonly Passage[]): Line[][] {
  const abstracts: Line[][] = [];
  const isLong = (text: string): boolean => wordCount(text) >= FEWEST_WORDS;
  for (const { text, lines } of passages) {
    const before = joinTexts(abstracts.at(-1) ?? []);
    const isNew =
      isLong(before) && (ABSTRACT_LABEL.test(text) || (isLong(text) && looksEnglish(text) !== looksEnglish(before)));
    if (abstracts.length === 0 || isNew) abstracts.push([]);
    abstracts[abstracts.length - 1].push(...lines);
  }
  return abstracts;
}

export function splitByLanguage(opening: LabelledOpening): LanguageVersions {
  const { flow, labels, pass } = opening;
  const passages = splitIntoPassages(
    flow.blocks.filter(({ lines }) => lines.some((line) => labels.has(line))),
    labels,
  );
  const labelled = (label: LineLabel): Passage[] => passages.filter((passage) => passage.label === label);
  const isTextEnglish = isEnglishText(opening);
  const abstracts = splitAbstracts(labelled('abstract'));
  const main =
    abstracts.length < 2
      ? 0
      : Math.max(
          0,
          abstracts.findIndex((lines) => looksEnglish(joinTexts(lines)) === (isTextEnglish ?? true)),
        );
  const lists: Line[][] = [];
  for (const line of linesLabelled(pass.lines, labels, 'keywords')) {
    if (lists.length === 0 || KEYWORDS_LABEL.test(line.text)) lists.push([]);
    lists[lists.length - 1].push(line);
  }
  return {
    isTextEnglish,
    abstracts: [...abstracts.splice(main, 1), ...abstracts],
    keywords: lists[lists.length > abstracts.length ? main : 0] ?? lists[0] ?? [],
    translatedTitles: labelled('translation').map(({ lines }) => lines),
  };
}

/**
 * Pairs each translated title with the abstract in the same language. A title that is too short to show its language
 * goes with the first abstract that has no title.
 */
export function collectTranslations(
  { abstracts, translatedTitles }: LanguageVersions,
  { flow }: LabelledOpening,
): Translation[] {
  if (abstracts.length < 2 && translatedTitles.length === 0) return [];
  const [main, ...others] = abstracts.map((lines): Translation => {
    const abstract = abstractText(lines, flow);
    return { language: identifyLanguage(abstract ?? ''), title: null, abstract };
  });
  const translations = others.filter(({ language }) => language !== main.language);
  for (const title of translatedTitles.map((lines) => titleText(lines, flow))) {
    const language = identifyLanguage(title);
    const untitled = translations.filter((translation) => translation.title === null);
    const found =
      untitled.find((translation) => translation.language === language) ??
      (language === null ? untitled[0] : undefined);
    if (found) found.title = title;
    else translations.push({ language, title, abstract: null });
  }
  return translations;
}
