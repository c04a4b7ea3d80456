// Importing all of natural costs 760 ms and 87 MB, so its modules are imported by path. Those ship without types.

declare module 'natural/lib/natural/brill_pos_tagger/index.js' {
  export class Lexicon {
    constructor(language: 'EN', unknownTag: string, unknownCapitalisedTag: string);
    lexicon: Record<string, string[]>;
  }
  export class RuleSet {
    constructor(language: 'EN');
    getRules(): unknown[];
  }
  export class BrillPOSTagger {
    constructor(lexicon: Lexicon, rules: RuleSet);
    lexicon: Lexicon;
    tag(words: string[]): { taggedWords: { token: string; tag: string }[] };
  }
}

declare module 'wink-lemmatizer' {
  export function noun(word: string): string;
  export function verb(word: string): string;
}
