// Real PDFs, which pdfLaTeX set from the sources beside them. None of them is in the reader's training.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { outline, segmentPdf } from '../../support/typeset.js';

const BOTANY = 'Department of Botany, Example University, Springfield, USA';
const ROADS = 'Institute of Road Research, Sample College, Leeds, United Kingdom';
const KEYWORDS = ['street trees', 'surveys', 'cameras'];
const ARABIC = ['1|1|Introduction', '1|2|Method', '2|2.1|Checking the count', '1|3|Conclusion'];
const ROMAN = ['1|I|introduction', '1|II|method', '2|A|checking the count', '1|III|conclusion'];

const author = (given, family, affiliations = [], contacts = {}) => ({
  name: given ? `${given} ${family}` : family,
  given,
  family,
  affiliations,
  email: null,
  orcid: null,
  ...contacts,
});
const published = (venue, year, volume = null, issue = null, pages = null) => ({ venue, year, volume, issue, pages });
const SIGNED = [author('Jane', 'Doe'), author('John', 'Roe')];
const AFFILIATED = [author('Jane', 'Doe', [BOTANY]), author('John', 'Roe', [ROADS])];

const SHARED = {
  title: 'Counting Street Trees from Bicycle Cameras',
  abstract:
    'Cities seldom know how many trees line their streets. We show that a camera on a bicycle can count them at little cost. On forty streets of two towns our count was within three percent of a survey on foot, and it took a tenth of the time.',
  keywords: [],
  doi: null,
  publication: published(null, null),
  translations: [],
  outline: ARABIC,
  references: [
    ['Doe', 'The cost of a survey on foot', 2011],
    ['Major', 'What a moving camera sees of a street, and what it misses', 2016],
    ['Example Forestry Office', 'A Handbook of Tree Surveys', 2009],
  ],
};

const RECORDS = {
  preprint: {
    authors: [
      author('Jane', 'Doe', [BOTANY], { email: 'jane.doe@example.org' }),
      author('John', 'van der Roe', [ROADS]),
    ],
    publication: published(null, 2021),
  },
  'ieee-conference': {
    authors: [
      author('Jane', 'Doe', [BOTANY], { email: 'jdoe@example.org' }),
      author('John', 'Roe', [ROADS], { email: 'jroe@example.org' }),
    ],
    keywords: KEYWORDS,
    outline: ROMAN,
  },
  'ieee-journal': {
    authors: SIGNED,
    publication: published('IEEE TRANSACTIONS ON EXAMPLES', 2015, '14', '8'),
    outline: ROMAN,
  },
  elsevier: {
    authors: [
      author('Jane', 'Doe', [BOTANY]),
      author('John', 'Roe', [BOTANY, ROADS]),
      author('Mary', 'Major', [ROADS]),
    ],
    keywords: KEYWORDS,
    doi: '10.5555/j.joe.2019.04.017',
    publication: published('Journal of Examples', 2019, '31', null, '201–210'),
  },
  lncs: { authors: AFFILIATED, keywords: ['Street trees', 'Surveys', 'Cameras'] },
  'physics-letter': {
    authors: [
      author('J.', 'Doe', [BOTANY]),
      author('J. K.', 'Roe', [ROADS]),
      author('M.', 'Major', [BOTANY]),
      author(null, 'TREE Collaboration'),
    ],
    publication: published(null, 2011),
    outline: ROMAN,
  },
  mathematics: { authors: SIGNED },
  astronomy: {
    authors: AFFILIATED,
    keywords: KEYWORDS,
    publication: published('Journal of Examples', 2018, '476', null, '1201–1210'),
  },
  clinical: {
    authors: [
      author('Jane', 'Doe', [BOTANY], { email: 'jane.doe@example.org', orcid: '0000-0002-1825-0097' }),
      author('José', 'da Roe', [ROADS]),
      author(null, 'Street Tree Study Group'),
    ],
    doi: '10.5555/smj.2020.1043',
    publication: published('Sample Med J', 2020, '8', '2', 'e1043'),
    outline: ARABIC.map((heading) => heading.replace(/\|.*\|/, '||')),
  },
  'two-languages': {
    authors: [author('Jane', 'Doe', [BOTANY])],
    publication: published('Revista de Ejemplos', 2014, '22', '3', '45–58'),
    translations: [
      {
        language: 'es',
        title: 'El recuento de los árboles de la calle con cámaras en bicicletas',
        abstract: expect.stringMatching(/^Las ciudades rara vez .* un censo a pie\.$/),
      },
    ],
  },
  thesis: { authors: [author('Jane', 'Doe')], publication: published(null, 2008) },
  'authors-first': {
    authors: [...SIGNED, author('Mary', 'Major')],
    doi: '10.5555/s00134-003-1821-0',
    publication: published('Sample Ecol', 2003, '29', null, '870–875'),
  },
};

const inLowerCase = (headings) => headings.map((heading) => heading.toLowerCase());

it.each(Object.entries(RECORDS))('reads the whole record of %s.pdf', (name, record) => {
  const paper = segmentPdf(readFileSync(new URL(`typeset/${name}.pdf`, import.meta.url)), 'full');
  const { title, abstract, keywords, publication, translations } = paper;
  const wanted = { ...SHARED, ...record };
  expect({
    title,
    abstract,
    keywords,
    publication,
    translations,
    authors: paper.authorDetails,
    doi: paper.identifiers.doi,
    // Some classes set their headings in capitals.
    outline: inLowerCase(outline(paper)),
    references: paper.full.parsedReferences.map(({ authors, title, year }) => [authors[0]?.family, title, year]),
  }).toEqual({ ...wanted, outline: inLowerCase(wanted.outline) });
});
