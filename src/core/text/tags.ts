import { createRequire } from 'node:module';
import type * as Brill from 'natural/lib/natural/brill_pos_tagger/index.js';

let loaded: Brill.BrillPOSTagger | undefined;

/** The lexicon takes 0.2 s and 40 MB to load, which a process that only calls `/is-cs` never needs. */
function tagger(): Brill.BrillPOSTagger {
  if (!loaded) {
    const brill: typeof Brill = createRequire(import.meta.url)('natural/lib/natural/brill_pos_tagger/index.js');
    // The tagger asks for the rules at every word, and a `RuleSet` would list them anew each time.
    const rules = new brill.RuleSet('EN').getRules();
    loaded = new brill.BrillPOSTagger(new brill.Lexicon('EN', 'NN', 'NNP'), { getRules: () => rules });
  }
  return loaded;
}

/** The tags that the lexicon allows a word, likeliest first. Empty for a word that it lacks. */
export function lexiconTags(word: string): readonly string[] {
  const { lexicon } = tagger().lexicon;
  return Object.hasOwn(lexicon, word) ? lexicon[word] : [];
}

/** In a title, capitals say nothing, and would make every word a proper noun. */
function isTitleCase(tokens: readonly string[]): boolean {
  const long = tokens.filter((token) => token.length > 3);
  return long.filter((token) => /^\p{Lu}/u.test(token)).length > 0.6 * long.length;
}

const NUMBER_WORD = /^(?:one|two|three|four|five|six|seven|eight|nine|ten)$/i;
const BEFORE_NOUN_PHRASE = /^(?:DT|JJ|IN|PRP\$|CD)/;

/**
 * The tagger's eighteen rules were made for news and look at little context. This mends the slips that cut or swell
 * the noun phrases of papers. `before` is already mended.
 */
function mend(word: string, tag: string, before: string, after: string): string {
  if (NUMBER_WORD.test(word)) return 'CD';
  // Every word in -ly is made an adverb, "anomaly" too, and every noun in -al an adjective, "signal" too.
  if (tag === 'RB' || (tag === 'JJ' && word.endsWith('al'))) return lexiconTags(word)[0] ?? tag;
  // "a distributed system", "of learning algorithms"
  if (/^VB[NDG]$/.test(tag) && /^(?:NN|JJ)/.test(after) && BEFORE_NOUN_PHRASE.test(before)) {
    if (tag !== 'VBG' || before !== 'IN') return 'JJ';
  }
  // "reinforcement learning is", "parallel computing."
  if (tag === 'VBG' && /^(?:NN$|JJ)/.test(before) && !/^(?:DT|NN|JJ|PRP|TO|CD)/.test(after)) return 'NN';
  // "a new estimate", "of search engines"
  if (/^VB[PZ]?$/.test(tag) && BEFORE_NOUN_PHRASE.test(before) && lexiconTags(word).some((it) => it.startsWith('NN'))) {
    return tag === 'VBZ' ? 'NNS' : 'NN';
  }
  // "we study", "can model", "to design a"
  if (/^(?:NN|JJ)S?$/.test(tag) && (/^(?:PRP|MD)$/.test(before) || (before === 'TO' && after === 'DT'))) return 'VB';
  // "the paper reviews the"
  if (tag === 'NNS' && /^NNP?$/.test(before) && after === 'DT') return 'VBZ';
  return tag;
}

/** The Penn Treebank tag of each token of an English sentence. */
export function tagSentence(tokens: readonly string[]): string[] {
  const titleCase = isTitleCase(tokens);
  const words = tokens.map((token, i) => (titleCase || i === 0 ? token.toLowerCase() : token));
  const tags = tagger()
    .tag(words)
    .taggedWords.map(({ tag }) => tag);
  for (const [i, word] of words.entries()) tags[i] = mend(word, tags[i], tags[i - 1] ?? 'DT', tags[i + 1] ?? '.');
  return tags;
}
