import { type Paper, textOf } from '../paper/paper.js';
import { languageOf } from './language.js';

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
