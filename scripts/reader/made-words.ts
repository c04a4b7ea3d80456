// Made-up bylines and notices, in far more styles than the real papers have. Each piece of text comes with its label.
import type { BylineLabel, NoticeLabel } from '#src/core/segment/labels/label-words.js';
import type { Manuscript } from './manuscript.js';

/**
 * Text with the labels of its first word and of its other words. A plain string is labelled `other`. A line feed starts
 * a new line, and a leading `^` makes the piece a superscript.
 */
export type LabelledPiece<Label> = string | [text: string, first: Label | Label[], rest?: Label | Label[]];

function joined<Label>(
  items: readonly LabelledPiece<Label>[][],
  separator: (at: number) => string,
): LabelledPiece<Label>[] {
  return items.filter(({ length }) => length > 0).flatMap((item, at) => (at > 0 ? [separator(at), ...item] : item));
}

const DEGREES =
  'MD,M.D.,PhD,Ph.D.,MSc,M.Sc.,MBBS,MBChB,FRCP,MPH,RN,BSN,MMed,FAMS,DDS,D.D.S.,BA,BS,BPharm,PharmD,MBA,MS,MA,DO,FCCP,BSc (Hons),Member,Senior Member,Student Member,Fellow,IEEE'.split(
    ',',
  );
const PARTICLES = ['de', 'da', 'dos', 'van', 'van der', 'von', 'de la', 'del', 'Di', 'Al', 'El', "van 't", 'do'];
const MONTHS = 'January February March April May June July August September October November December'.split(' ');

function date(paper: Manuscript, year: LabelledPiece<NoticeLabel>): LabelledPiece<NoticeLabel>[] {
  const [month, day] = [paper.pick(MONTHS), paper.between(1, 28)];
  return [
    paper.pick([
      `${month} `,
      `${month} `,
      `${month.toUpperCase()} `,
      `${day} ${month} `,
      `${month} ${day}, `,
      `${month.slice(0, 3)}./${paper.pick(MONTHS).slice(0, 3)}. `,
      'Spring ',
      'Winter, ',
    ]),
    year,
  ];
}

/** The pieces of a made-up byline, split into the lines of authors and the lines of affiliations. */
export function madeByline(paper: Manuscript): {
  authors: LabelledPiece<BylineLabel>[];
  affiliations: LabelledPiece<BylineLabel>[];
} {
  const form = paper.pick([
    'full',
    'full',
    'full',
    'full',
    'long',
    'dotted',
    'bare',
    'inverted',
    'as cited',
    'initials last',
  ]);
  const [hasCapitals, hasDegrees, raise] = [paper.chance(0.15), paper.chance(0.25), paper.chance(0.65) ? '^' : ''];
  const cased = (text: string): string => (hasCapitals ? text.toUpperCase() : text);
  const hasCapitalFamily = !hasDegrees && paper.chance(0.12);
  const isListed = paper.chance(0.75);
  const hasDots = paper.chance(0.3);
  const dotted = (degree: string): string =>
    hasDots && degree.length < 5 ? degree.replace(/[A-Z][a-z]*(?![a-z.])/g, '$&.') : degree;
  const familyName = (): string => paper.name().split(' ').at(-1) as string;
  const name = (): LabelledPiece<BylineLabel>[] => {
    const words = paper.name().split(' ').slice(0, -1);
    if (form === 'long')
      words.push(
        ...paper.repeat(
          paper.between(0, 3),
          () => (paper.chance(0.3) ? `${paper.pick(['de', 'da', 'do'])} ` : '') + familyName(),
        ),
      );
    if (paper.chance(0.2)) words.splice(paper.pick([0, 1, 1, 1]), 0, familyName()[0] + paper.pick(['.', '.', '']));
    if (paper.chance(0.07)) words[0] += `${paper.pick(['-', '‑'])}${paper.name().split(' ')[0]}`;
    if (form === 'full' && paper.chance(0.02)) words.push(`(${paper.name().split(' ')[0]})`);
    const initials = words.map((word) => word[0]);
    const withDots = `${initials.join(paper.pick(['. ', '.']))}.`;
    const given =
      {
        dotted: withDots,
        'as cited': withDots,
        bare: initials.join(paper.pick(['', ' '])),
        'initials last': initials.join(''),
      }[form] ?? cased(words.join(' ').replace(/ (?=\S+$)/, isListed && paper.chance(0.12) ? '\n' : ' '));
    const family = (hasCapitalFamily ? (text: string) => text.toUpperCase() : cased)(
      (paper.chance(0.08) ? `${paper.pick(PARTICLES)} ` : '') +
        familyName() +
        (paper.chance(0.02) ? paper.pick([' Jr.', ', Jr.', ' III']) : ''),
    );
    if (['inverted', 'as cited', 'initials last'].includes(form))
      return [
        [family, 'newFamily', 'family'],
        [(form === 'initials last' ? ' ' : ', ') + given, 'given'],
      ];
    return [[given, 'newGiven', 'given'], isListed && paper.chance(0.12) ? '\n' : ' ', [family, 'family']];
  };
  const place = (): LabelledPiece<BylineLabel> => {
    const short = paper.pick([
      `${familyName()} University`,
      `University of ${familyName()}`,
      `${familyName()} College, ${familyName()}`,
    ]);
    const text = paper.chance(0.2) ? short : paper.affiliation();
    const wrapped = paper.chance(0.4) ? text.replace(new RegExp(`(.{${paper.between(15, 70)}}\\S*) `), '$1\n') : text;
    return [wrapped, ['newDepartment', 'newInstitution'], ['department', 'institution', 'address']];
  };
  const marks = paper
    .pick([
      [],
      [],
      ['1', '2', '3', '4', '5', '6', '7', '8', '9', '10', '11'],
      ['1', '2', '3', '4'],
      ['a', 'b', 'c'],
      ['I', 'II', 'III', 'IV'],
      ['*', '†', '‡', '§'],
    ])
    .slice(0, paper.between(1, 11));
  const isBesidePlace = !isListed && marks.length === 0 && paper.chance(0.7);
  const person = (): LabelledPiece<BylineLabel>[] => {
    const degrees = paper
      .repeat(hasDegrees ? paper.between(1, 3) : 0, (): LabelledPiece<BylineLabel>[] => [
        paper.pick([', ', ', ', ' ']),
        [dotted(paper.pick(DEGREES)), 'degree'],
      ])
      .flat();
    const nameMarks =
      marks.length > 0
        ? joined(
            paper.repeat(paper.pick([1, 1, 2]), (): LabelledPiece<BylineLabel>[] => [
              [(/[aI]/.test(marks[0]) ? '^' : raise) + paper.pick(marks), 'nameMark'],
            ]),
            () => `${raise},`,
          )
        : [];
    const beside: LabelledPiece<BylineLabel>[] = isBesidePlace
      ? [
          paper.pick([', ', '\t', ' (', '\n']),
          place(),
          ...(paper.chance(0.4) ? [', ', [paper.email(), 'email'] as LabelledPiece<BylineLabel>] : []),
        ]
      : [];
    return [
      ...(paper.chance(0.03) ? [paper.pick(['Dr. ', 'Prof. ', 'Professor '])] : []),
      ...name(),
      ...degrees,
      ...nameMarks,
      ...beside,
    ];
  };
  const separators = form === 'inverted' ? ['; '] : [', ', ', ', ', ', ', ', ', ', '; ', ' · ', ' . ', ' • ', ' | '];
  const separator = isListed ? paper.pick(separators) : isBesidePlace ? '\n' : paper.pick(['\t', '\n']);
  const items = paper.repeat(paper.authors.length, person);
  if (paper.group)
    items.push([paper.pick(['', 'the ', 'for the ', 'on behalf of the ', 'The ']), [paper.group, 'newGroup', 'group']]);
  const between = (at: number): string =>
    at === items.length - 1 && paper.chance(0.5)
      ? paper.pick([' and ', ', and ', ' & ', ' AND ', '\nand '])
      : paper.chance(0.2)
        ? `${separator.trimEnd()}\n`
        : separator;
  // The line labeller may mistake a neighbouring line for a line of authors.
  const stray = (): LabelledPiece<BylineLabel>[] =>
    paper.pick<LabelledPiece<BylineLabel>[]>([
      [place()],
      [place()],
      date(paper, `${paper.publication.year}`) as string[],
      [paper.pick(['A Thesis', 'A Dissertation', 'Original Article', paper.phrase(2, 6)])],
    ]);
  const [markEnd, placeEnd] = [
    raise ? paper.pick(['', ' ']) : paper.pick(['', ' ', '. ', ') ', '\t']),
    paper.pick(['\n', '\n', '.\n', '; ', ', ', '. ', ' ']),
  ];
  const places = paper.repeat(marks.length || paper.between(1, 3), (at): LabelledPiece<BylineLabel>[] => [
    ...(marks[at]
      ? [[(/[aI]/.test(marks[0]) ? '^' : raise) + marks[at], 'affiliationMark'] as LabelledPiece<BylineLabel>, markEnd]
      : []),
    place(),
    ...(paper.chance(0.1) ? ['; ', [paper.email(), 'email'] as LabelledPiece<BylineLabel>] : []),
  ]);
  // "Departments of ¹Botany and ²Zoology, Example University"
  const sharing = marks.slice(0, 3).map((mark): LabelledPiece<BylineLabel>[] => [
    [`^${mark}`, 'affiliationMark'],
    [paper.phrase(1, 2), 'newDepartment', 'department'],
  ]);
  const shared: LabelledPiece<BylineLabel>[] = [
    paper.pick(['Departments of ', 'From the Divisions of ']),
    ...joined(sharing, (at) => (at === sharing.length - 1 ? ' and ' : ', ')),
    [`, ${familyName()} University`, 'department', 'institution'],
    [`, ${paper.affiliation().split(', ').slice(-2).join(', ')}`, ['institution', 'address']],
  ];
  return {
    authors: [
      paper.chance(0.08) ? paper.pick(['By ', 'by ', 'Authors: ', 'Author(s): ']) : '',
      ...joined(items, between),
      ...(paper.chance(0.15) ? [paper.pick(['\n', '\n', '\t']), ...stray()] : []),
    ],
    affiliations: isBesidePlace
      ? []
      : sharing.length > 1 && paper.chance(0.15)
        ? shared
        : [
            paper.chance(0.1)
              ? paper.pick(['From the ', 'Author affiliations: ', 'Author details\n', 'Affiliations:\n'])
              : '',
            ...joined(places, () => (marks.length > 0 ? placeEnd : '\n')),
          ],
  };
}

const PUBLISHERS = ['Example Press', 'Sample Publishing Corporation', 'Placeholder Publishers Ltd', 'The Authors'];
const SECTIONS = [
  'Research Article',
  'REVIEW',
  'Original Paper',
  'Letters',
  'Case Report',
  'OPEN ACCESS',
  'Opinion',
  'Editorial',
];

/** A masthead, a running head or a citation of the paper, or else a notice with no publication details. */
export function madeNotice(paper: Manuscript): LabelledPiece<NoticeLabel>[] {
  const { publication } = paper;
  const isConference = paper.chance(0.12);
  const cased = (text: string): string => (paper.chance(0.15) ? text.toUpperCase() : text);
  const venue: LabelledPiece<NoticeLabel> = [cased(isConference ? paper.proceedings() : publication.venue), 'venue'];
  const year: LabelledPiece<NoticeLabel> = [`${publication.year}`, 'year'];
  const volume: LabelledPiece<NoticeLabel> = [
    `${paper.chance(0.04) ? publication.year : publication.volume}`,
    'volume',
  ];
  const issue: LabelledPiece<NoticeLabel> = [`${publication.issue}`, 'issue'];
  const range: LabelledPiece<NoticeLabel> = [
    `${publication.page}${paper.pick(['–', '-', ' – '])}${publication.page + paper.between(1, 30)}`,
    'pages',
  ];
  const number: LabelledPiece<NoticeLabel> = [
    paper.pick(['e', 'e0', '', '', '10', 'abc0']) + paper.between(1, paper.pick([999, 99_999])),
    'pages',
  ];
  const pages = paper.chance(0.7) ? range : number;
  const maybe = (share: number, ...pieces: LabelledPiece<NoticeLabel>[]): LabelledPiece<NoticeLabel>[] =>
    paper.chance(share) ? pieces : [];
  const families = paper.authors.map((name) => name.split(' ').at(-1) as string);
  const names = cased(
    paper.pick([`${families[0] ?? paper.group} et al.`, families.slice(0, 2).join(' and '), paper.authors[0] ?? '']),
  );
  const shortTitle = cased(paper.title.split(' ').slice(0, paper.between(2, 8)).join(' '));
  const folio = paper.pick([
    `${paper.between(1, 900)}`,
    `${paper.between(1, 9)} / ${paper.between(10, 30)}`,
    `Page ${paper.between(1, 9)} of ${paper.between(9, 20)}`,
  ]);
  const address = paper.pick([
    `www.example.org`,
    `https://doi.org/${publication.doi}`,
    `doi:${publication.doi}`,
    `ISSN ${paper.between(1000, 9999)}-${paper.between(1000, 9999)}`,
  ]);
  const other = `${paper.between(1990, 2026)}`;
  const stamp = `${paper.pick(['Downloaded from example.org on ', 'Accessed: ', `${paper.between(10, 200)}.${paper.between(1, 99)}.2.17 on Thu, `])}`;
  if (paper.chance(0.25))
    return paper.pick<LabelledPiece<NoticeLabel>[]>([
      [names],
      [shortTitle],
      [`${names}${paper.pick([': ', '\t', ' / '])}${shortTitle}`],
      [`${folio}\t${paper.pick([names, shortTitle])}`],
      [paper.pick(SECTIONS)],
      [paper.affiliation()],
      [paper.sentences(1, 1)],
      [cased(paper.phrase(1, 4)), '\t', paper.pick(SECTIONS)],
      [stamp, ...date(paper, other), ` ${paper.between(10, 23)}:${paper.between(10, 59)}:${paper.between(10, 59)} UTC`],
      [paper.pick(['Submitted ', 'Received ', 'Received: ', 'Revised ']), ...date(paper, other)],
    ]);
  const compact = paper.pick<LabelledPiece<NoticeLabel>[]>([
    [' ', volume, ' (', year, ') ', pages],
    [' (', year, ') ', volume, ':', pages],
    [' ', volume, ', ', pages, ' (', year, ')'],
    [' ', year, ', ', volume, ...maybe(0.4, '(', issue, ')'), paper.pick([', ', ':']), pages],
    [
      paper.pick([' ', '. ', ', ']),
      year,
      paper.pick([';', '; ']),
      volume,
      ...maybe(0.6, '(', issue, ')'),
      paper.pick([':', ': ']),
      pages,
    ],
    [
      paper.pick([' ', '. ', ', ']),
      volume,
      ...maybe(0.6, paper.pick(['(', ' (']), issue, ')'),
      paper.pick([':', ': ', ', ']),
      pages,
      ...maybe(0.5, ', ', year),
    ],
    [' ', volume, paper.pick(['.', ':', '/']), issue, ' (', year, ')', paper.pick([': ', ', ']), range],
    [' (', year, '), ', volume, ', ', pages],
    [', ', volume, ' (', year, '), ', range],
    [' ', year],
    [' (', year, ') ', volume, ':', issue, '(', number, ')'],
    [],
  ]);
  const spelt = [
    isConference
      ? []
      : [
          cased(paper.pick(['Vol. ', 'Vol.', 'Volume ', 'vol ', 'v. ', 'tome '])),
          volume,
          ...maybe(
            0.65,
            paper.pick([', ', ' ', ' | ', '/']),
            cased(paper.pick(['No. ', 'Number ', 'Issue ', 'n. ', 'no '])),
            issue,
          ),
        ],
    paper.pick([date(paper, year), date(paper, year), [year], ['(', year, ')'], []]),
    paper.pick<LabelledPiece<NoticeLabel>[]>([
      [paper.pick(['pp. ', 'pages ', 'p. ', '']), range],
      [
        paper.pick(['Article ', 'Article ID ', 'Article number: ']),
        number,
        ...maybe(0.3, `, ${paper.between(2, 20)} pages`),
      ],
      [],
      [],
    ]),
  ];
  const separator = paper.pick([', ', ', ', ', ', ' | ', ' • ', '\t', ' ', ' / ', '\n', ' - ']);
  const imprint =
    paper.chance(0.5) && !isConference
      ? [venue, ...compact]
      : joined(
          [maybe(0.85, venue), maybe(0.12, address), ...(paper.chance(0.4) ? paper.shuffled(spelt) : spelt)],
          () => separator,
        );
  const lead = paper.pick<LabelledPiece<NoticeLabel>[]>([
    [],
    [],
    [],
    [],
    [names, paper.pick([' ', ' ', ' / ', '\t', ', ', ': '])],
    [folio, '\t'],
    [shortTitle, paper.pick(['\t', '. ', ' | '])],
    [paper.pick(SECTIONS), '\t'],
    [paper.pick(PUBLISHERS), '\n'],
    [paper.pick(['Source: ', 'Published in ', 'Reprinted from ', 'In: ', 'To appear in '])],
    [
      paper.pick(['Citation: ', 'Cite this article as: ', 'To cite this article: ', '']),
      names,
      ...paper.pick<LabelledPiece<NoticeLabel>[]>([[' (', year, ') '], ['. '], [': ']]),
      paper.title,
      paper.pick(['. ', '. ', ', ', '.\n']),
    ],
  ]);
  const tail = paper.pick<LabelledPiece<NoticeLabel>[]>([
    [],
    [],
    [],
    ['\t', folio],
    [paper.pick(['. ', ' ', '\n', ' | ']), address],
    ['\t', names],
    ['\n© ', year, ` ${paper.pick(PUBLISHERS)}`],
    [paper.pick([' | ', '\t']), paper.pick([paper.phrase(1, 2), paper.pick(SECTIONS)])],
  ]);
  return [...lead, ...imprint, ...tail];
}
