// The formats of tagged lines. A record keeps its tags as the names of its fields, so `--label-field MH` finds them.
import { prefixed } from '../../../core/records/sheet.js';
import type { TagTable } from './tagged.js';

/** The tags, among those that RIS leaves to its users, by which our own export marks its records and what it adds. */
export const OWN_MARK = { tag: 'U5', value: 'papersift' };
export const ADDED_TAGS = { U2: 'note', U3: 'rank', U4: 'score' } as const;

const RIS: TagTable = {
  mark: /^[^\S\n]*TY[ \xa0]{1,2}[-–](?:[ \xa0]|$)/m,
  line: /^\s*([A-Z][A-Z\d])(?: {1,2}[-–](?: (.*))?|(?<=ER)\s*)$/s,
  opens: 'TY',
  closes: 'ER',
  joint: /\ufeff|(?<=^ER {2}- ?)(?=\S)/,
  lists: /^(?:KW|AU|A1|UR)$/,
  keywords: ['KW'],
  adapt(values): void {
    if (values.get(OWN_MARK.tag)?.at(-1) !== OWN_MARK.value) return;
    values.delete(OWN_MARK.tag);
    values.set('papersiftId', values.get('ID') ?? []);
    for (const [tag, name] of Object.entries(ADDED_TAGS)) {
      values.set(prefixed(name), values.get(tag) ?? []);
      values.delete(tag);
    }
  },
};

const PUBMED: TagTable = {
  mark: /^PMID- ?\d/m,
  line: /^(?=.{4}[-–])([A-Z]{2,4}) *[-–](?: (.*))?$/s,
  opens: 'PMID',
  once: ['TI', 'AB'],
  joint: /\ufeff|(?<=\S)(?=PMID- \d+$)/,
  lists: /^$/,
  keywords: ['MH', 'OT'],
  adapt(values): void {
    const all = (...tags: string[]): string[] => tags.flatMap((tag) => values.get(tag) ?? []);
    const doi = all('LID', 'AID').find((id) => id.endsWith(' [doi]'));
    if (doi) values.set('doi', [doi.slice(0, -' [doi]'.length)]);
    // A heading has its qualifiers after a slash, and a star where it is a main topic.
    values.set(
      'MH',
      all('MH').map((heading) => heading.replace(/^\*|\/.*/g, '')),
    );
    values.set(
      'OT',
      all('OT').map((term) => term.replace(/^\*/, '')),
    );
    values.set('FAU', [...(values.get('FAU') ?? all('AU')), ...all('CN')]);
    if (!values.has('TI')) values.set('TI', all('BTI'));
  },
};

const WEB_OF_SCIENCE: TagTable = {
  mark: /^(?:FN .*\n+VR \d|PT [A-Z] *\n+[A-Z][A-Z\d] \S)/m,
  line: /^([A-Z][A-Z\d])(?: (.*))?$/s,
  opens: 'PT',
  closes: 'ER',
  outside: /^(?:FN|VR|EF)$/,
  lists: /^(?:AU|AF|BE|CA|C1|CR)$/,
  keywords: ['DE'],
};

/** EndNote's tags are signs, which make no names, so they get those of RIS. */
const ENDNOTE_TAGS = new Map(
  '0:TY A:AU T:TI X:AB K:KW J:JF B:T2 D:PY V:VL N:IS P:SP R:DO U:UR M:AN F:LB I:PB C:CY E:A2 G:LA Z:N1 @:SN +:AD'
    .split(' ')
    .map((pair) => pair.split(':') as [string, string]),
);

const ENDNOTE: TagTable = {
  mark: /^%0 \S/m,
  line: /^%(\S)(?: (.*))?$/s,
  opens: '0',
  once: ['T', 'X'],
  lists: /^[KAU]$/,
  keywords: ['KW'],
  adapt(values): void {
    const given = [...values];
    values.clear();
    for (const [tag, all] of given) values.set(ENDNOTE_TAGS.get(tag) ?? `%${tag}`, all);
  },
};

const REFWORKS: TagTable = {
  mark: /^RT [A-Z][\w ,/]+\n+(?:SR|ID|A1|T1) \S/m,
  line: /^([A-Z][A-Z\d])(?: (.*))?$/s,
  opens: 'RT',
  once: ['T1', 'AB'],
  lists: /^(?:K1|A1)$/,
  keywords: ['K1'],
};

export const TAG_TABLES: readonly TagTable[] = [RIS, PUBMED, WEB_OF_SCIENCE, ENDNOTE, REFWORKS];
