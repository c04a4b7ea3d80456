// Finds the parts of a paper's running text that are not prose: formulas, citations, links and addresses.

const NAME = String.raw`\p{Lu}[\p{L}'’-]{1,30}`;
const YEAR = String.raw`(?:19|20)\d\d[a-z]?\b`;

/** Every repetition is bounded, so that matching takes linear time. */
const KINDS = {
  texFormula: String.raw`\$(?![\d ])[^$]{1,200}\$|\\[([].{1,200}?\\[)\]]|\\(?:cite|ref|label|url)\w{0,8}\{[^}]{0,200}\}|\\\w{1,30}`,
  plainFormula: String.raw`[\p{L}\p{N}]{1,30}(?:[_^][\p{L}\p{N}{]| ?[=≤≥∈≈∼≠←](?: ?[\p{L}\p{N}]{1,3}\b)?)`,
  link: String.raw`(?:https?:|www\.|doi:|arXiv:)\S{1,300}|[\w.+-]{1,64}@[\w.-]{1,100}`,
  bracketedCitation: String.raw`\([^()]{0,300}?\b${YEAR}[^()]{0,300}\)|\[[^[\]]{0,100}?\d[^[\]]{0,100}\]`,
  namedCitation: String.raw`${NAME}(?: (?:and|&) ${NAME})?(?: et\.? al\b| \( ?${YEAR})|${NAME} (?:and|&) ${NAME}(?= \[)`,
  pointer: String.raw`(?:Fig(?:ure)?|Table|Section|Sec|Eq(?:uation)?|Algorithm|Theorem|Lemma|Appendix|Chapter)s?\.? \(?(?:\d|[A-Z]{1,3}\b)`,
  institution: String.raw`(?:${NAME} ){0,3}(?:Universi(?:ty|tät|té|tà|dade?|teit)|Institut[eo]?|Istituto|Department|Dept\.|Laborato(?:ry|ire)|College|Faculty)(?!\p{L})(?:,? (?:of|for|and|${NAME})\b){0,10}`,
};
const NOISE = new RegExp(String.raw`(?<![\p{L}\p{N}])(?:${Object.values(KINDS).join('|')})|${KINDS.texFormula}`, 'gu');

/** Limits the authors that are masked, because each name costs a pass over the text. */
const MOST_AUTHORS = 30;

/** Matches boilerplate sentences: copyright, funding and contact details. */
const NOTICE =
  /©|\b(?:all rights reserved|permission to make digital|(?:corresponding|contact) author|e-?mail ?:|(?:work|research) (?:was|is|has been) (?:\w+ ){0,2}(?:supported|funded)|creative commons|copyright \d)/i;

/** Returns a mask with 1 for each character that no keyphrase may include. That covers the authors' names too. */
export function maskNoise(text: string, authors: readonly string[] = []): Uint8Array {
  const noise = new Uint8Array(text.length);
  for (const { 0: match, index } of text.matchAll(NOISE)) noise.fill(1, index, index + match.length);
  for (const name of authors.slice(0, MOST_AUTHORS).filter((author) => author.includes(' '))) {
    for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + name.length))
      noise.fill(1, at, at + name.length);
  }
  return noise;
}

export function isNotice(sentence: string): boolean {
  return NOTICE.test(sentence);
}
