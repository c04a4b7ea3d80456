// Describes the formats in which each line begins with a tag. A record keeps its tags as its field names, so that
// `--label-field MH` finds them.
import { RIS_MARK } from '../../../core/records/export/returned.js';

export interface TagTable {
  /** The format's signature: it matches lines near the start of a file that no other format has. */
  mark: RegExp;
  /** Matches a line that begins a record of this format, even inside a file of another format. */
  first: RegExp;
  /** Captures a line's tag and value. A line that does not match continues the previous value. */
  line: RegExp;
  /** The tag that occurs once in each record, normally on its first line. */
  opens: string;
  /** The tag that ends a record. If there is none, a record runs until the next record begins. */
  closes?: string;
  /** For a format with no closing tag: the title and abstract tags. If one is repeated, a new record has begun. */
  once?: readonly string[];
  /** Tags that describe the whole file, and appear outside the records. */
  outside?: RegExp;
  /** Matches the point inside a line where one concatenated file ends and the next begins. */
  joint?: RegExp;
  /** Tags for which each line is a separate value, not a continuation. */
  lists: RegExp;
  keywords: readonly string[];
  /** Whether a record is from a papersift export. If so, its values are kept as lists. */
  isPapersiftExport?(values: ReadonlyMap<string, string[]>): boolean;
  /** Rewrites a record's values in place, to match what a table's columns would hold. */
  adapt?(values: Map<string, string[]>): void;
}

const RIS: TagTable = {
  mark: /^[^\S\n]*TY[ \xa0]{1,2}[-–](?:[ \xa0]|$)/m,
  line: /^\s*([A-Z][A-Z\d])(?: {1,2}[-–](?: (.*))?|(?<=ER)\s*)$/s,
  first: /^\s*TY[ \xa0]{1,2}[-–][ \xa0]/,
  opens: 'TY',
  closes: 'ER',
  joint: /\ufeff|(?<=^ER {2}- ?)(?=\S)/,
  lists: /^(?:KW|AU|A1|UR)$/,
  keywords: ['KW'],
  isPapersiftExport: (values) => values.get(RIS_MARK.tag)?.at(-1)?.split(' ')[0] === RIS_MARK.word,
};

export const PUBMED: TagTable = {
  mark: /^PMID- ?\d/m,
  line: /^(?=.{4}[-–])([A-Z]{2,4}) *[-–](?: (.*))?$/s,
  first: /^PMID- ?\d+\s*$/,
  opens: 'PMID',
  once: ['TI', 'AB'],
  joint: /\ufeff|(?<=\S)(?=PMID- \d+$)/,
  lists: /^$/,
  keywords: ['MH', 'OT'],
  adapt(values): void {
    const all = (...tags: string[]): string[] => tags.flatMap((tag) => values.get(tag) ?? []);
    const doi = all('LID', 'AID').find((id) => id.endsWith(' [doi]'));
    if (doi) values.set('doi', [doi.slice(0, -' [doi]'.length)]);
    // Strip a MeSH heading's qualifiers, which follow a slash, and the star that marks a main topic.
    values.set(
      'MH',
      all('MH').map((heading) => heading.replace(/^\*|\/.*/g, '')),
    );
    values.set(
      'OT',
      all('OT').map((term) => term.replace(/^\*/, '')),
    );
    values.set('FAU', [...(values.get('FAU') ?? all('AU')), ...all('CN')]);
    if (!values.has('TI')) values.set('TI', all(values.has('BTI') ? 'BTI' : 'TT'));
    // An abstract that the publisher or another source gave, in any language, is under OAB.
    if (!values.has('AB') && values.has('OAB')) values.set('AB', all('OAB').slice(0, 1));
  },
};

const WEB_OF_SCIENCE: TagTable = {
  mark: /^(?:FN .*\n+VR \d|PT [A-Z] *\n+[A-Z][A-Z\d] \S)/m,
  line: /^([A-Z][A-Z\d])(?: (.*))?$/s,
  first: /^(?:FN (?:Clarivate|Thomson|ISI)|PT [A-Z]\s*$)/,
  opens: 'PT',
  closes: 'ER',
  outside: /^(?:FN|VR|EF)$/,
  lists: /^(?:AU|AF|BE|CA|C1|CR)$/,
  keywords: ['DE'],
  adapt(values): void {
    const tag = values.has('AF') ? 'AF' : 'AU';
    // CA lists group authors.
    if (values.has('CA')) values.set(tag, [...(values.get(tag) ?? []), ...(values.get('CA') ?? [])]);
  },
};

/** Maps EndNote's one-character tags, which would be poor field names, to RIS tags. */
const ENDNOTE_TAGS = new Map(
  '0:TY A:AU T:TI X:AB K:KW J:JF B:T2 D:PY V:VL N:IS P:SP R:DO U:UR M:AN F:LB I:PB C:CY E:A2 G:LA Z:N1 @:SN +:AD'
    .split(' ')
    .map((pair) => pair.split(':') as [string, string]),
);

const ENDNOTE: TagTable = {
  mark: /^%0 \S/m,
  line: /^%(\S)(?: (.*))?$/s,
  first: /^%0 [A-Z][\w ]+$/,
  opens: '0',
  once: ['T', 'X'],
  lists: /^[KAU]$/,
  keywords: ['KW'],
  adapt(values): void {
    const original = [...values];
    values.clear();
    for (const [tag, all] of original) values.set(ENDNOTE_TAGS.get(tag) ?? `%${tag}`, all);
  },
};

const REFWORKS: TagTable = {
  mark: /^RT [A-Z][\w ,/]+\n+(?:SR|ID|A1|T1) \S/m,
  line: /^([A-Z][A-Z\d])(?: (.*))?$/s,
  first: /^RT (?:Journal|Book|Conference|Dissertation|Report|Generic|Web)[\w ,/]*$/,
  opens: 'RT',
  once: ['T1', 'AB'],
  lists: /^(?:K1|A1)$/,
  keywords: ['K1'],
};

export const TAG_TABLES: readonly TagTable[] = [RIS, PUBMED, WEB_OF_SCIENCE, ENDNOTE, REFWORKS];
