/**
 * English function words, by word class. Stored models were trained with exactly this list, so it is kept here and not
 * taken from a library that may revise it. Changing it requires a new `FEATURE_VERSION`.
 */
const CLASSES = {
  determiners: `a an the this that these those each every either neither some any no all both few many much more most
    less least several such other others another own same`,
  pronouns: `i me my mine myself we us our ours ourselves you your yours yourself he him his himself she her hers herself
    it its itself they them their theirs themselves who whom whose which what whatever`,
  prepositions: `about above across after against along among amongst around as at before behind below beside besides
    between beyond by despite down during except for from in into of off on onto out over per since through throughout
    to toward towards under unlike until up upon versus via with within without`,
  conjunctions: `and or but nor so yet if unless because although though while whereas whether than when where why how
    whereby wherein`,
  auxiliaries: `am is are was were be been being have has had having do does did doing can cannot could may might must
    shall should will would`,
  adverbs: `not also again already always here there then thus hence therefore however moreover furthermore further just
    only now once often quite rather still too very even ever never`,
  fragments: 's t ll ve et al etc',
};

const STOP_WORDS: ReadonlySet<string> = new Set(Object.values(CLASSES).flatMap((words) => words.split(/\s+/)));

/** Takes a lower-case word. */
export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}
