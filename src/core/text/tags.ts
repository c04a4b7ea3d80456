import { createRequire } from 'node:module';
import type * as Brill from 'natural/lib/natural/brill_pos_tagger/index.js';

let loaded: Brill.BrillPOSTagger | undefined;

/** Loads the tagger on first use. Its lexicon takes 0.2 s and 40 MB, which serving `/is-cs` alone never needs. */
function tagger(): Brill.BrillPOSTagger {
  if (!loaded) {
    const brill: typeof Brill = createRequire(import.meta.url)('natural/lib/natural/brill_pos_tagger/index.js');
    // The tagger calls `getRules` for every word, and a `RuleSet` would rebuild the list each time.
    const rules = new brill.RuleSet('EN').getRules();
    loaded = new brill.BrillPOSTagger(new brill.Lexicon('EN', 'NN', 'NNP'), { getRules: () => rules });
  }
  return loaded;
}

/** The part-of-speech tags that the lexicon lists for a word, likeliest first. Empty for an unknown word. */
export function lexiconTags(word: string): readonly string[] {
  const { lexicon } = tagger().lexicon;
  return Object.hasOwn(lexicon, word) ? lexicon[word] : [];
}

/** Title case must be lower-cased before tagging, or every word would be tagged as a proper noun. */
function isTitleCase(tokens: readonly string[]): boolean {
  const long = tokens.filter((token) => token.length > 3);
  return long.filter((token) => /^\p{Lu}/u.test(token)).length > 0.6 * long.length;
}

const NUMBER_WORD = /^(?:one|two|three|four|five|six|seven|eight|nine|ten)$/i;
const BEFORE_NOUN_PHRASE = /^(?:DT|JJ|IN|PRP\$|CD)/;

/**
 * Corrects tags that would cut a noun phrase short or extend it too far. The tagger's eighteen rules were made for news
 * text and use little context. `before` and `after` are the neighbouring tags, and `before` is already corrected.
 */
function correctPhraseTag(word: string, tag: string, before: string, after: string): string {
  if (NUMBER_WORD.test(word)) return 'CD';
  // The tagger makes every word in -ly an adverb (even "anomaly"), and every noun in -al an adjective ("signal").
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

/** After these, "to" is a preposition and a noun follows: "applied to design problems". */
const BEFORE_PREPOSITION: ReadonlySet<string> = new Set(
  `access according adapt adaptation adapted addition alternative analogous application applications applicable applied
  applies apply applying approach approaches attention attributed close compared comparable comparison contrast contribute
  contributes contribution correspond corresponding corresponds devoted due equal equivalent exposed exposure extended
  extension generalization give given introduction lead leading leads led limited linked owing prior prone proportional
  reference refer refers regard relate related relating relation relative relevant resistance resistant respect respond
  response responses restricted rise robust robustness sensitive sensitivity similar solution solutions specific subject
  subjected superior susceptible thanks up vulnerable`.split(/\s+/),
);
const ADJECTIVE_ENDING = /..(?:ful|less|ous|able|ible)$/;
/** Tags that can begin a verb's object, but never continue a compound noun. */
const OPENS_OBJECT = /^(?:DT|PRP\$?|CD|JJR|WRB)$/;
const SUBJECT = /^(?:NNS?|NNP)$/;

/** The context of a word. The first three fields are tags. */
interface TagContext {
  before: string;
  twoBefore: string;
  after: string;
  wordTwoBefore: string;
}

function canBe(word: string, tag: RegExp): boolean {
  return lexiconTags(word).some((it) => tag.test(it));
}

/** The lexicon lacks many third-person verb forms, so they are also recognised by their stem. */
function canBeThirdPerson(word: string): boolean {
  return canBe(word, /^VBZ$/) || (word.endsWith('s') && canBe(word.slice(0, -1), /^VBP?$/));
}

/** Guesses a tag from the ending of a word that the lexicon lacks. The tagger calls every such word a noun. */
function guessUnknownTag(word: string): string | undefined {
  if (ADJECTIVE_ENDING.test(word)) return 'JJ';
  const stem = word.slice(0, -1);
  const isVerb = /(?:ize|ify|ifie)s?$/.test(word) || (word.endsWith('s') && canBe(stem, /^VB/) && !canBe(stem, /^NN/));
  const hasParticiple = word.endsWith('ates') && lexiconTags(stem).length === 0 && canBe(`${stem}d`, /^VB/);
  return isVerb || hasParticiple ? 'VBZ' : undefined;
}

function isPlainVerb(word: string, { before, twoBefore, after, wordTwoBefore }: TagContext): boolean {
  if (!canBe(word, /^VBP?$/)) return false;
  // "to train models", but not "from text to speech"
  if (before === 'TO') return /^(?:NN|JJ|VB[GN]|PRP|CD|WRB)/.test(after) && !BEFORE_PREPOSITION.has(wordTwoBefore);
  // "we also train", "can efficiently model"
  if (before === 'RB') return /^(?:PRP|MD|TO|VBP?|WDT)$/.test(twoBefore);
  // "we design and test"
  if (before === 'CC') return /^VBP?$/.test(twoBefore);
  // "methods that use", "these drugs cause more"
  return before === 'WDT' || (/^NN[SP]$/.test(before) && OPENS_OBJECT.test(after));
}

/**
 * Corrects verbs that were tagged as nouns, as in "to train sentence embeddings", and gerunds that are really nouns.
 * Takes a lower-case word.
 */
function correctVerbTag(word: string, tag: string, context: TagContext): string {
  const { before, after } = context;
  if (/^NNS?$/.test(tag) && lexiconTags(word).length === 0) return guessUnknownTag(word) ?? tag;
  if (tag === 'NN' && isPlainVerb(word, context)) return 'VB';
  // "a method that models", "this policy harms our"
  const hasSubject = before === 'WDT' || (SUBJECT.test(before) && OPENS_OBJECT.test(after));
  if (tag === 'NNS' && hasSubject && canBeThirdPerson(word)) return 'VBZ';
  // "RNA shedding of", "machine learning models"
  const isGerund = /^(?:IN|VB[PZD]|[,.])$/.test(after) || (/^NN/.test(after) && lexiconTags(word).includes('NN'));
  return tag === 'VBG' && /^NNP?$/.test(before) && isGerund ? 'NN' : tag;
}

/** The Penn Treebank tag of each token of an English sentence. */
export function tagSentence(tokens: readonly string[]): string[] {
  const titleCase = isTitleCase(tokens);
  const words = tokens.map((token, i) => (titleCase || i === 0 ? token.toLowerCase() : token));
  const tags = tagger()
    .tag(words)
    .taggedWords.map(({ tag }) => tag);
  for (const [i, word] of words.entries())
    tags[i] = correctPhraseTag(word, tags[i], tags[i - 1] ?? 'DT', tags[i + 1] ?? '.');
  // Verbs are corrected in a second pass, because that needs the corrected tag of the following word.
  const lower = tokens.map((token) => token.toLowerCase());
  for (const [i, word] of lower.entries()) {
    // The tagger calls "that" a conjunction even when it is a relative pronoun after a noun.
    const isRelative = lower[i - 1] === 'that' && /^NN/.test(tags[i - 2]) && !/^(?:VB|NN)/.test(tags[i + 1]);
    tags[i] = correctVerbTag(word, tags[i], {
      before: isRelative ? 'WDT' : (tags[i - 1] ?? '.'),
      twoBefore: tags[i - 2] ?? '.',
      after: tags[i + 1] ?? '.',
      wordTwoBefore: lower[i - 2] ?? '',
    });
  }
  return tags;
}
