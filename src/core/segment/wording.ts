// Patterns for the fixed phrases of papers, in English and the commonest other languages of science.
import type { Role } from '../paper/paper.js';
import { fold } from '../text/words.js';

/** Letters and digits alone, without case or accents: the form in which two spellings are compared. */
export function comparisonKey(text: string): string {
  return /[^ -~]/.test(text)
    ? fold(text).replace(/[^\p{L}\p{N}]+/gu, '')
    : text.toLowerCase().replace(/[^a-z\d]+/g, '');
}

export function wordCount(text: string): number {
  let count = 1;
  for (let at = text.indexOf(' '); at >= 0; at = text.indexOf(' ', at + 1)) count++;
  // Chinese and Japanese words are about two characters long.
  return /\p{sc=Han}/u.test(text.slice(0, 40)) ? Math.max(count, text.length >> 1) : count;
}

export function endsSentence(text: string): boolean {
  return /[.!?。]["'”’)\]]*\s?[\d,–*†⁰¹²³⁴⁵⁶⁷⁸⁹⁻˒]*$/.test(text.slice(-16));
}

/** Whether a line ends with a word or a mark that cannot end a title or a heading, such as "of" or a comma. */
export function endsMidPhrase(text: string): boolean {
  return /(?:[:,–—-]|\s(?:an?|the|of|for|and|or|in|on|to|with|from|by|via|using|under|during|between|after))$/i.test(
    text.slice(-10),
  );
}

export function isCapitals(text: string): boolean {
  let [capitals, small] = [0, 0];
  // Counting stops once there are too many lower-case letters for the answer to be true.
  for (let at = 0; at < text.length && 5 * small < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 0x7f) {
      [capitals, small] = [/\P{Lu}+/gu, /\P{Ll}+/gu].map((others) => text.replace(others, '').length);
      break;
    }
    if (code >= 0x41 && code <= 0x5a) capitals++;
    else if (code >= 0x61 && code <= 0x7a) small++;
  }
  return capitals >= 2 && capitals > 4 * small;
}

export const ABSTRACT_LABEL =
  /^(?:a ?b ?s ?t ?r ?a ?c ?t|resumen|resumo|résumé|zusammenfassung|kurzfassung|riassunto|sommario|samenvatting|streszczenie|özet|аннотация|摘\s?要|要\s?旨|概\s?要|초록)(?!\p{Ll})[\s:：.—–|-]*/iu;
export const SUMMARY_LABEL = /^(?:summary|synopsis)(?!\p{Ll})[\s:：.—–|-]*/iu;

export const KEYWORDS_LABEL =
  /^(?:(?:additional |author |and )?k ?e ?y[\s-]?w ?o ?r ?d ?s?(?: and phrases)?|key\s?(?:phrases|terms)|index(?:ing)? (?:terms|words)|subject (?:headings|terms)|descrip?tore?s|palabras[\s-]claves?|palavras[\s-]chaves?|mots[\s-]clé?e?f?s|schlüsselwörter|schlagwörter|stichworte|parole chiave|ключевые слова|关键词|關鍵詞|キーワード)(?!\p{Ll})[\s:：.—–|-]*/iu;

/** Subject codes and citation advice, which stand near the abstract and are not part of it. */
export const FRONT_LABEL =
  /^(?:ccs concepts|acm reference format|p?vldb (?:reference|artifact)|categories (?:and|&) subject|general terms|subject descriptors|pacs\b|jel\b|msc\b|ams (?:subject|class)|(?:\d{4} )?mathematics subject class|article (?:info|history)|how to cite|cite this|to cite|citation:|abbreviations:|highlights$|graphical abstract|author summary$|(?:table of )?contents$|doi\b|please cite|history:)/i;

export const COPYRIGHT =
  /©|\bcopyright\b|^c\s?⃝|all rights reserved|creative\s?commons|open[\s-]access article|permission to make digital|this work is licensed|licensee\b/i;

/** The start of an editorial note: dates of receipt and acceptance, editors, correspondence, funding and the like. */
export const EDITORIAL =
  /^[(*∗†‡\d\s[]*(?:(?:manuscript |article |paper |date (?:of )?|first )?(?:received|accepted|revised|published|submitted|dated|approved|communicated)\b[\s:,]*(?:(?:on(?:line)?|in|for|by|date|final|revised|form|publication|review|manuscript|the|editors?|version|ahead|of|print)\b[\s:,]*){0,5}(?:\d|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?,? ?\d)|communicated by|available online|(?:academic |handling |action |associate |section )?editors?\s?(?::|$)|edited by|reviewed by|correspondence(?:\s?:|$| to\b| address| should| and (?:requests|reprint)| concerning)|corresponding authors?\b|e-?mails?(?: address(?:es)?)?\s?(?::|$|\S*@)|to whom (?:all )?correspondence|address (?:for )?correspondence|funding:|competing interests:|data availability)/i;

export const AFFILIATION =
  /(?<!\p{L})(?:universi|univ\.|in?stitu|inst\.|d[eé]part[ae]?ment|dipartimento|dept\b|laborato|labs?\b|college|school|faculty|facul[dt]a|fakultät|hochschule|academy|hospital|clinic\b|cent(?:er|re|ro)\b|division|research\b|sciences?\b|technolog|engineering|polytech|politec|école|corporation|company|inc\b|ltd\b|llc\b|gmbh|foundation|ministry|national|group\b|avenue|campus|observator|museum|consortium|usa\b|united (?:states|kingdom))|大学|学院|研究/iu;

/** The countries from which most papers come. */
export const COUNTRY =
  /\b(?:U\.?S\.?A|U\.?K|States|Kingdom|China|Kong|Taiwan|Japan|Korea|India|Iran|Israel|Singapore|Thailand|Australia|Zealand|Canada|Bra[sz]il|Mexico|Africa|Egypt|Germany|France|Italy|Spain|Portugal|Netherlands|Belgium|Switzerland|Austria|Sweden|Norway|Denmark|Finland|Ireland|Poland|Russia|Greece|Turkey)\b/;

export const ARTICLE_TYPE =
  /^(?:(?:original|research|review|regular|short|brief|full|invited|clinical|case|technical|rapid|study|systematic|methodology|software|position|working|conference|special|mini|open|accepted|author|length|and)[\s-]?){0,3}(?:article|paper|research|review|report|communication|study|protocol|letter|note|editorial|perspective|commentary|contribution|investigation|access|manuscript|preprint|draft)s?(?:\sopen access)?$/i;
/** Text that names where a paper was published: a journal, a conference, a volume, a DOI or a URL. */
export const MASTHEAD =
  /^(?:the )?(?:\S+ ){0,3}(?:journal|proceedings|transactions|annals|bulletin|revista|zeitschrift) (?:of|on|de|für)\b|\bvol(?:ume|\.)\s?\d|\biss[nb]\b|https?:|www\.|\bdoi\b|\barxiv:|@|\(\d{4}\),? \d|\d \(\d{4}\)$|\bpublishing\b|^\d{4} .*\b(?:conference|workshop|symposium)|\bproceedings\b.*\d{4}|\b(?:submitted|accepted|published|to appear) (?:to|for|in|as|at)\b|^technical report|^journal pre-?proof|^contents lists/i;
export const TITLE_LABEL = /^(?:full )?title\s?:\s*/i;

/** The labels inside a structured abstract, such as "Methods:". */
export const PART_LABEL =
  /^(?:background|introduction|context|importance|rationale|motivation|objectives?|aims?|purpose|(?:study )?design|setting|participants|(?:materials?|patients) and methods?|method(?:s|ology)?|results?|(?:principal |main )?findings|discussion|interpretation|conclusions?|significance|implications|limitations|availability|trial registration(?: number)?|data (?:sources|extraction|synthesis)|study selection|(?:main )?outcome measures?|interventions?|case (?:presentation|report)|ethics and dissemination|key points)(?:(?:\/| and | & )[\p{L} ]{1,25})?(?:\s?[:.—–]|$)/iu;

export const CITATION =
  /\[\d{1,3}(?:[,–-] ?\d{1,3}){0,9}\]|\p{Lu}\p{Ll}{2,20}(?: et al\.)?,? [([]?(?:19|20)\d\d[a-z]?[);,\]]|et al\./gu;

export const REPORTS_WORK =
  /\b(?:this (?:paper|article|study|work|letter|essay|thesis)|(?:we|I) (?:show|propose|present|argue|find|found|study|investigate|report))\b/i;

/** The particles of family names, such as "van" and "de". */
export const PARTICLE =
  /^(?:ul|ud|ur|binti|op|het|dal|dei|degli|van|von|der|den|de|del|della|di|da|das|do|dos|du|des|la|le|el|al|ben|bin|ibn|ter|ten|zu|y|e|i|af|st\.?)$/;
export const DEGREE =
  /^(?:(?:Student |Senior |Life )?(?:Member|Fellow)|IEEE|Ph\.? ?D|MD|M\.D|[MB]\.?Sc|MPH|MBBS|MBChB|MBA|MSN?|MHSc?|[MD]Phil|ScD|PsyD|EdD|Esq|PharmD|DrPH|DDS|DVM|RN|F[ACR][AC][A-Z]{1,3}|Dr|Prof|Professor)\.?$/;
/** The word that makes a name that of a group of authors. */
export const GROUP =
  /\b(?:collaboration|consortium|group|team|investigators|network|committee|initiative|collaborative)\b/i;
export const JOURNAL_WORD =
  /\b(?:journal|j|review|rev|letters|lett|annals|ann|bulletin|transactions|trans|reports|revista|revue|zeitschrift|archives|quarterly|communications|proceedings|proc|conference|workshop|symposium|acta|studies|magazine)\b/i;

/** What stands before an entry of a reference list: a number, or a key such as "[Knu84]". */
export const ENTRY_NUMBER = /^(?:\[(\d{1,4})\]|\((\d{1,4})\)|(\d{1,4})(?: ?\.(?!\d)|\)|(?=\s?\p{Lu}|\t)))\s*/u;
export const ENTRY_KEY = /^\[[^\][]{1,30}\]\s*/;

/** Words that introduce people who are named near a title but are not authors, such as supervisors and editors. */
export const OTHER_ROLE =
  /\b(?:advis[eo]rs?|supervis(?:ors?|ed)|committee|examiners?|chair|edit(?:ors?|ed)|reviewed|translated|approved|communicated|dedicated|in memory|thesis|dissertation|degree of)\b/i;

/** The bullet of a list item. A symbol font may give its bullet a private-use code point. */
export const BULLET = /^(?:[•▪◦●■►▸○□◆❖➢➤✓·∙\p{Co}]\s?|[-–—*∗]\s)(?=\S)/u;
export const ENUMERATOR = /^(?:\((?:\d{1,2}|[a-z]|[ivx]{1,4})\)|(?:\d{1,2}|[a-z]|[ivx]{1,4})[.)])\s/;

const CAPTION =
  /^(?:(?:supplement(?:ary|al)|extended data|appendix|online|web|additional) )?(f ?i ?g(?: ?u ?r ?[ea]|\.)?|abb(?:ildung|\.)|scheme|chart|graph|gr[aá]fico|plate|image|photo|map|exhibit|diagram|illustration|图|t ?a ?b(?: ?l ?e|la|ela|elle|leau|\.)|[cq]uadro|表|algorithm|listing|box)\s{0,2}(?:no\.? ?)?([A-Z]?[.-]?\d+(?:[.-]\d+)?[a-z]?|[IVX]+|[A-H](?=[.:]))(?:\s{0,2}[:.|—–-]|$|\s+(?=[(\p{L}\d“]))/iu;
/** Some journals give no number to a paper's only figure or table. */
const UNNUMBERED_CAPTION = /^(Figure|FIGURE|Table|TABLE)(?: ?[.:](?=\s+\p{Lu}|$)|$)/u;
/**
 * A lower-case letter after "Figure 2" continues a sentence, unless it names a panel ("a The…") or starts a symbol
 * ("mRNA").
 */
const SENTENCE_CONTINUES = /^(?![a-h](?:[,–-] ?[a-h])*\)? \p{Lu}|\p{Ll}{1,3}\p{Lu})\p{Ll}/u;

export interface CaptionLabel {
  /** `text` is for an algorithm, a listing or a box, which has a caption but is read as text. */
  kind: 'figure' | 'table' | 'text';
  /** For a supplementary figure, this includes the words before it, as in "Extended Data 1". */
  number: string | null;
  length: number;
}

/** The label that a caption starts with. A sentence such as "Table 2 shows" has none. */
export function captionLabel(text: string): CaptionLabel | undefined {
  const start = text.slice(0, 60);
  const [label, word, number] = CAPTION.exec(start) ?? UNNUMBERED_CAPTION.exec(start) ?? [];
  if (label === undefined || (/\s$/.test(label) && SENTENCE_CONTINUES.test(start.slice(label.length))))
    return undefined;
  const kind = /^(?:t|.uadro|表)/i.test(word) ? 'table' : /^(?:al|li|bo)/i.test(word) ? 'text' : 'figure';
  return { kind, number: number ? label.slice(0, label.indexOf(word)) + number : null, length: label.length };
}

export function isCaption(text: string): boolean {
  return captionLabel(text) !== undefined;
}

/** This pattern and those below match the `comparisonKey` of a heading. */
const REFERENCES =
  /^(?:(?:supplement(?:ary|al)|additional|methods)?references?(?:andnotes|cited|list|bibliographiques)?|furtherreading|literaturacitada|obrascitadas|riferimenti(?:bibliografici)?|referenties|literatuur|kaynak(?:lar|ca)|pismiennictwo|notesandreferences|bibliograph(?:y|ie|icalreferences)|literaturecited|(?:works|papers)cited|citedliterature|literature?|literaturverzeichnis|referencias(?:bibliograficas)?|bibliografia|списоклитературы|литература|参考文献|引用文献|참고문헌)$/;

const ROLES: readonly [Role, RegExp][] = [
  [
    'appendix',
    /^(?:(?:online|technical)?appendi|supplement(?:ary|al)(?:material|info|data|$)|supportinginformation|anhang|anexo|apendice)/,
  ],
  ['acknowledgements', /^(?:acknowled?g|danksagung|agradecimi?entos|remerciements|致谢)/],
  [
    'introduction',
    /^(?:(?:general)?introduction|einleitung|einfuhrung|introduccion|introducao|introduzione|введение|引言|はじめに)|andintroduction$/,
  ],
  [
    'conclusion',
    /^(?:conclu[sd]|final(?:remarks|considerations)|closingremarks|consideracoesfinais|fazit|заключение|结论|结束语)|(?:and|summary|discussions?)conclu[sd]|concluding/,
  ],
  [
    'related-work',
    /related(?:work|research|literature|studies)|(?:previous|prior)(?:work|research|studies)|^literature(?:review|survey)|^stateoftheart|^background|^verwandtearbeiten/,
  ],
  [
    'results',
    /^(?:(?:main|experimental|numerical|empirical|simulation)?results|findings|ergebnisse|resultados|resultats)|andresults$/,
  ],
  ['discussion', /^(?:(?:general)?discussion|limitations|threatstovalidity|diskussion|discusion|discussao)/],
  [
    'method',
    /^(?:(?:materials?|patients|subjects|data)(?:and|y|e|und|et))?(?:(?:research|proposed|our|the|experimental)?(?:method|approach)|metodo)|^materials$|^experimental(?:section|procedures?|setup|design|details)?$|^studydesign|^(?:the|our|proposed)?(?:model|framework|algorithm)$/,
  ],
  [
    'results',
    /^(?:numerical|computational)?experiments?|^(?:experimental|empirical|performance)?evaluation|^(?:experimental|empirical)(?:study|analysis)/,
  ],
];

const BACK_MATTER =
  /^(?:funding|authors?contributions?|competinginterests?|conflicts?ofinterests?|declarations?|dataavailability|datasharing|availabilityofdata|disclosures?|codeavailability|orcid|additional(?:information|files?$)|institutionalreview|patientandpublic|ethic(?:s|al)(?:statement|approval|and|declar)|consent(?:for|to)p|patientconsent|informedconsent|publishersnote|provenance|contributors$|fussnoten$|fußnoten$|abbreviations$|authordetails|(?:end)?notes$)/;

/** Headings of notes about the paper, such as author details or a table of contents, which are not part of its text. */
export const NOTE_HEADING =
  /^(?:publishersnote|openaccess$|orcid(?:ids?)?$|authors?(?:affiliations|details|information|biograph)|abouttheauthor|affiliations$|relatedarticles?$|(?:tableof)?contents$|listof(?:tables|figures))/;

export function isReferencesHeading(heading: string): boolean {
  return REFERENCES.test(comparisonKey(heading));
}

function matchRole(heading: string, key: string): Role {
  if (/^annex(?:e?s?|ure)\b/i.test(heading)) return 'appendix';
  return ROLES.find(([, pattern]) => pattern.test(key))?.[0] ?? 'other';
}

export function isBackMatter(heading: string): boolean {
  const key = comparisonKey(heading);
  const role = matchRole(heading, key);
  return role === 'acknowledgements' || role === 'appendix' || REFERENCES.test(key) || BACK_MATTER.test(key);
}

export function headingRole(heading: string): Role {
  return matchRole(heading, comparisonKey(heading));
}

/** Whether text is a heading that papers of all fields use, and so can be recognised by its words alone. */
export function isStandardHeading(text: string): boolean {
  if (text.length > 50 || wordCount(text) > 5 || !/^[\p{Lu}\p{Lo}]/u.test(text)) return false;
  const key = comparisonKey(text);
  return (
    matchRole(text, key) !== 'other' ||
    REFERENCES.test(key) ||
    BACK_MATTER.test(key) ||
    /^(?:summary|futurework)/.test(key)
  );
}
