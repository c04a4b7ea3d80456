// Words that describe how a paper is written or how good it is, and say nothing about its subject.
import { stem } from '../text/stems.js';

/** A keyphrase never starts with these. They are not stemmed, because "different" and "differential" share a stem. */
const PRAISE = `novel new proposed different various several previous existing recent current main important significant
  extensive better best good promising possible particular certain specific following given present presented related
  considerable numerous overall superior interesting additional corresponding respective whole entire aforementioned
  resulting obtained using used based key major actual prior former latter above`;

/** A phrase that consists only of these words and those in `PRAISE` is filler. */
const GENERIC_WORDS = `paper article work study research result approach method technique experiment experimental empirical
  evaluation performance problem issue case example number way term set kind type variety range amount lot order
  contribution conclusion introduction section figure table author future first second third last next large small
  high low wide great general simple effective efficient task framework model system algorithm solution analysis
  finding idea aim goal purpose objective advantage improvement comparison use application state art baseline year
  part fact need question challenge addition detail point aspect effect impact role level value numerical theoretical
  preliminary comprehensive standard traditional conventional common similar strong scheme strategy process data dataset
  time background discussion abstract thing people reason instance essay chapter`;

const PRAISE_WORDS: ReadonlySet<string> = new Set(PRAISE.split(/\s+/));
const FILLER_STEMS: ReadonlySet<string> = new Set(`${PRAISE} ${GENERIC_WORDS} of the`.split(/\s+/).map(stem));

/** Real technical terms that consist only of listed words, and are not filler. */
const TECHNICAL_TERMS: ReadonlySet<string> = new Set(
  'data analysis, data model, type system, level set, numerical analysis, process model, question answering, case study'
    .split(', ')
    .map((term) => term.split(' ').map(stem).join(' ')),
);

/** Takes the word as it is written. A capital in mid-sentence suggests a name ("New York"), which is not praise. */
export function isPraise(word: string, startsSentence: boolean): boolean {
  return PRAISE_WORDS.has(startsSentence ? word.toLowerCase() : word);
}

/** Whether a phrase, given as the stems of its words, is too generic to be a keyphrase. */
export function isFiller(keys: readonly string[]): boolean {
  return (
    keys.every((key) => key.split(' ').every((part) => FILLER_STEMS.has(part))) && !TECHNICAL_TERMS.has(keys.join(' '))
  );
}
