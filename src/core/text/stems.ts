// The Porter stemmer (Porter 1980). Stored models hold the stems of the natural library's version, which departs from
// the paper in places, and this code gives the same stems. It exists for speed: a crawl keeps meeting new words, and
// natural runs dozens of regular expressions on each.

/** A y that follows a consonant is a vowel, and does not join a run of other vowels. */
const [CONSONANT, VOWEL, VOWEL_Y] = [0, 1, 2];
const Y = 0x79;

function isPlainVowel(code: number): boolean {
  return code === 0x61 || code === 0x65 || code === 0x69 || code === 0x6f || code === 0x75;
}

function kindAt(word: string, at: number): number {
  const code = word.charCodeAt(at);
  if (code !== Y || at === 0) return isPlainVowel(code) ? VOWEL : CONSONANT;
  const before = word.charCodeAt(at - 1);
  return before === Y || isPlainVowel(before) ? CONSONANT : VOWEL_Y;
}

/** Porter's m of the first `length` letters: how often vowels are followed by consonants. */
function measure(word: string, length: number): number {
  let runs = 0;
  let last = CONSONANT;
  for (let at = 0; at < length; at++) {
    const kind = kindAt(word, at);
    if (kind !== last) runs++;
    last = kind;
  }
  return (last === CONSONANT ? runs : runs - 1) / 2;
}

function hasVowel(word: string, length: number): boolean {
  for (let at = 0; at < length; at++) if (kindAt(word, at) !== CONSONANT) return true;
  return false;
}

/** Whether the first `length` letters end in consonant, vowel, consonant (not w, x or y), like "hop". */
function endsInShortSyllable(word: string, length: number): boolean {
  return (
    length >= 3 &&
    kindAt(word, length - 3) === CONSONANT &&
    kindAt(word, length - 2) !== CONSONANT &&
    kindAt(word, length - 1) === CONSONANT &&
    !'wxy'.includes(word[length - 1])
  );
}

/** Pairs of a suffix and its replacement, indexed by the code of the suffix's last letter. The first match wins. */
type SuffixRules = readonly (readonly string[][] | undefined)[];

/** Parses rules written as `suffix>replacement`, or as `suffix` alone to delete it. */
function parseRules(written: string): SuffixRules {
  const all = written.split(/\s+/).map((rule) => `${rule}>`.split('>'));
  return Array.from({ length: 128 }, (_, code) => all.filter(([end]) => end.charCodeAt(end.length - 1) === code));
}

const DOUBLE_SUFFIXES =
  parseRules(`ational>ate tional>tion enci>ence anci>ance izer>ize abli>able bli>ble alli>al entli>ent
  eli>e ousli>ous ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive biliti>ble
  logi>log`);
const DERIVING_SUFFIXES = parseRules('icate>ic ative alize>al iciti>ic ical>ic ful ness');
const LAST_SUFFIXES = parseRules('ement ance ence able ible ment ant ent ism ate iti ous ive ize al er ic ou');

function withoutPlural(word: string): string {
  if (!word.endsWith('s') || word.endsWith('ss')) return word;
  return word.slice(0, word.endsWith('sses') || word.endsWith('ies') ? -2 : -1);
}

function withoutParticiple(word: string): string {
  if (word.endsWith('eed')) return measure(word, word.length - 3) > 0 ? word.slice(0, -1) : word;
  const length = word.length - (word.endsWith('ed') ? 2 : word.endsWith('ing') ? 3 : 0);
  if (length === word.length || !hasVowel(word, length)) return word;
  const base = word.slice(0, length);
  if (/(?:at|bl|iz)$/.test(base)) return `${base}e`;
  if (base[length - 1] === base[length - 2] && !'aeioulsz'.includes(base[length - 1])) return base.slice(0, -1);
  return measure(base, length) === 1 && endsInShortSyllable(base, length) ? `${base}e` : base;
}

function withFinalI(word: string): string {
  return word.endsWith('y') && hasVowel(word, word.length - 1) ? `${word.slice(0, -1)}i` : word;
}

function replaceSuffix(word: string, rules: SuffixRules): string {
  for (const rule of rules[word.charCodeAt(word.length - 1)] ?? []) {
    const length = word.length - rule[0].length;
    if (word.endsWith(rule[0]) && measure(word, length) > 0) return word.slice(0, length) + rule[1];
  }
  return word;
}

function withoutLastSuffix(word: string): string {
  const rule = LAST_SUFFIXES[word.charCodeAt(word.length - 1)]?.find(([end]) => word.endsWith(end));
  const length = word.length - (rule?.[0].length ?? (word.endsWith('sion') || word.endsWith('tion') ? 3 : 0));
  return length < word.length && measure(word, length) > 1 ? word.slice(0, length) : word;
}

/** Porter's last step: removes a final "e", and reduces a final "ll" to "l", where the stem is long enough. */
function trimEnding(word: string): string {
  const m = word.endsWith('e') ? measure(word, word.length - 1) : 0;
  const rest = m > 1 || (m === 1 && !endsInShortSyllable(word, word.length - 1)) ? word.slice(0, -1) : word;
  return rest.endsWith('ll') && measure(rest, rest.length) > 1 ? rest.slice(0, -1) : rest;
}

/** The stem of a lower-case word. */
export function stem(word: string): string {
  if (word.length < 3) return word;
  const uninflected = withFinalI(withoutParticiple(withoutPlural(word)));
  return trimEnding(withoutLastSuffix(replaceSuffix(replaceSuffix(uninflected, DOUBLE_SUFFIXES), DERIVING_SUFFIXES)));
}
