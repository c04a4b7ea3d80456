// Mends the tags that spoil keyphrases: above all a verb that is taken for a noun, as in "to train sentence embeddings".
// These rules are apart from `text/tags.ts`, since stored models' features depend on the tags that it gives.
import { lexiconTags } from '../text/tags.js';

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
/** What opens the object of a verb, and never goes on with a compound noun. */
const OPENS_OBJECT = /^(?:DT|PRP\$?|CD|JJR|WRB)$/;
const SUBJECT = /^(?:NNS?|NNP)$/;

interface Neighbours {
  before: string;
  twoBefore: string;
  after: string;
  wordTwoBefore: string;
}

function canBe(word: string, tag: RegExp): boolean {
  return lexiconTags(word).some((it) => tag.test(it));
}

/** The lexicon lacks many third-person forms, so they are told by their stem. */
function canBeThirdPerson(word: string): boolean {
  return canBe(word, /^VBZ$/) || (word.endsWith('s') && canBe(word.slice(0, -1), /^VBP?$/));
}

/** The tagger takes every word that it does not know for a noun. */
function tagOfUnknown(word: string): string | undefined {
  if (ADJECTIVE_ENDING.test(word)) return 'JJ';
  const stem = word.slice(0, -1);
  const isVerb = /(?:ize|ify|ifie)s?$/.test(word) || (word.endsWith('s') && canBe(stem, /^VB/) && !canBe(stem, /^NN/));
  const hasParticiple = word.endsWith('ates') && lexiconTags(stem).length === 0 && canBe(`${stem}d`, /^VB/);
  return isVerb || hasParticiple ? 'VBZ' : undefined;
}

function isPlainVerb(word: string, { before, twoBefore, after, wordTwoBefore }: Neighbours): boolean {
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

function retag(word: string, tag: string, around: Neighbours): string {
  const { before, after } = around;
  if (/^NNS?$/.test(tag) && lexiconTags(word).length === 0) return tagOfUnknown(word) ?? tag;
  if (tag === 'NN' && isPlainVerb(word, around)) return 'VB';
  // "a method that models", "this policy harms our"
  const hasSubject = before === 'WDT' || (SUBJECT.test(before) && OPENS_OBJECT.test(after));
  if (tag === 'NNS' && hasSubject && canBeThirdPerson(word)) return 'VBZ';
  // "RNA shedding of", "machine learning models"
  const isGerund = /^(?:IN|VB[PZD]|[,.])$/.test(after) || (/^NN/.test(after) && lexiconTags(word).includes('NN'));
  return tag === 'VBG' && /^NNP?$/.test(before) && isGerund ? 'NN' : tag;
}

/** Takes a sentence's words in lower case, and the tags that `tagSentence` gave them. */
export function retagSentence(words: readonly string[], given: readonly string[]): string[] {
  const tags = [...given];
  for (const [i, word] of words.entries()) {
    // The tagger takes "that" for a conjunction even where it follows its noun.
    const isRelative = words[i - 1] === 'that' && /^NN/.test(tags[i - 2]) && !/^(?:VB|NN)/.test(tags[i + 1]);
    tags[i] = retag(word, tags[i], {
      before: isRelative ? 'WDT' : (tags[i - 1] ?? '.'),
      twoBefore: tags[i - 2] ?? '.',
      after: tags[i + 1] ?? '.',
      wordTwoBefore: words[i - 2] ?? '',
    });
  }
  return tags;
}
