import { normalisedPartText, type Paper } from '../paper/paper.js';
import { identifyLanguage } from './language.js';

/** The language of the title and abstract, which are the parts that models read. */
export function paperLanguage(paper: Paper): string | null {
  return paper.language !== undefined
    ? paper.language
    : identifyLanguage(`${normalisedPartText(paper, 'title')} ${normalisedPartText(paper, 'abstract')}`);
}

/** A shorter body is only a few sentences, and is no better evidence of the language than the abstract. */
const FEWEST_BODY_CHARACTERS = 400;
const SAMPLED_SECTIONS = 4;

/** The language of the body text, which may differ from the abstract's. Falls back to `paperLanguage`. */
export function documentLanguage(paper: Paper): string | null {
  const texts = paper.sections.map(({ text }) => text).sort((a, b) => b.length - a.length);
  // An epigraph or a translated summary may open a section, so each is sampled from its middle.
  const sample = texts
    .slice(0, SAMPLED_SECTIONS)
    .map((text) => text.slice(Math.max(0, text.length / 2 - 250)).slice(0, 500))
    .join(' ');
  return (sample.length >= FEWEST_BODY_CHARACTERS ? identifyLanguage(sample) : null) ?? paperLanguage(paper);
}
