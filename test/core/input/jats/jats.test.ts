import { expect, it } from 'vitest';
import { paperFromJats } from '../../../../src/core/input/jats/jats.js';
import { LEARNED_PARTS } from '../../../../src/runtime/readers/learned-parts.js';

const cite = (n) => `<xref ref-type="bibr" rid="r${n}">${n}</xref>`;

const named = (given, family) => `<name><surname>${family}</surname><given-names>${given}</given-names></name>`;
const author = (given, family, rest = '', attributes = '') =>
  `<contrib contrib-type="author" ${attributes}>${named(given, family)}${rest}</contrib>`;
const work = (title, attributes = '') =>
  `<element-citation ${attributes}>${named('J', 'Doe')}<article-title>${title}</article-title><source>Sample Lett</source><year>2001</year></element-citation>`;
const entry = (n, content = work(`Work ${n}`)) => `<ref id="r${n}"><label>${n}.</label>${content}</ref>`;

function readJats({ titles = '', meta = '', body = '', refs = [1, 2, 3, 4].map((n) => entry(n)), after = '' }) {
  const xml = `<article><front><article-meta><title-group><article-title>Lawns</article-title>${titles}</title-group>${meta}</article-meta></front>
    <body><sec><title>Aims</title><p>${body}</p></sec></body><back><sec><title>References</title><ref-list>${refs.join('')}</ref-list></sec></back>${after}</article>`;
  return paperFromJats(xml, 'full', LEARNED_PARTS);
}

function citedIn(parts) {
  const [{ text, citations }] = readJats(parts).full.sections;
  return [text, ...citations.map(({ start, end, references }) => `${text.slice(start, end)}: ${references}`)];
}

it.each([
  ['<xref ref-type="ref" rid="r1">1</xref> <xref rid="r2">2</xref> <xref rid="fig">3</xref>', '1 2 3', '1: 0', '2: 1'],
  [`(${cite(1)}<xref rid="r2"/>–${cite(3)})`, '(1–3)', '1–3: 0,1,2'],
  [`dry<sup>${cite(1)}<xref rid="r2"/>–${cite(3)}</sup>`, 'dry¹⁻³', '¹⁻³: 0,1,2'],
  [`${cite(1)}<xref rid="r2">–</xref>${cite(3)}`, '1–3', '1–3: 0,1,2'],
  ['dry <xref rid="r2"/> and wet [<xref rid="r3 r4"/>]', 'dry [2] and wet [3, 4]', '[2]: 1', '3, 4: 2,3'],
  ['[<xref rid="r1">1–3</xref>]', '[1–3]', '1–3: 0,1,2'],
  ['dry<xref rid="r1"><sup>1,3-4</sup></xref>', 'dry¹˒³⁻⁴', '¹˒³⁻⁴: 0,2,3'],
  [`[${cite(1)}${cite(3)}]`, '[1,3]', '1: 0', '3: 2'],
  ['<xref rid="r1">Doe, 2001</xref>–<xref rid="r3">2003</xref>', 'Doe, 2001–2003', 'Doe, 2001: 0', '2003: 2'],
  ['with no link [2, 3]', 'with no link [2, 3]', '[2, 3]: 1,2'],
])('finds the citations in %s', (body, ...expected) => {
  expect(citedIn({ body })).toEqual(expected);
});

it('gives each work of an entry, and cites them all unless a link names one', () => {
  const refs = [entry(1, work('Dry') + work('Wet', 'id="b"')), entry(2)];
  const body = `${cite(1)}, <xref rid="b">1b</xref>, ${cite(2)}, ${cite(1)}–${cite(2)}`;
  expect(readJats({ refs }).full.parsedReferences.map(({ title }) => title)).toEqual(['Dry', 'Wet', 'Work 2']);
  expect(citedIn({ refs, body }).slice(1)).toEqual(['1: 0,1', '1b: 1', '2: 2', '1–2: 0,1,2']);
});

it('takes an empty entry to stand for the lettered ones after it', () => {
  const refs = [entry(1, '<mixed-citation> </mixed-citation>'), entry('1a'), entry('1b'), entry(2)];
  expect(citedIn({ refs, body: `${cite(1)} ${cite('1b')} ${cite(2)}` }).slice(1)).toEqual(['1: 0,1', '1b: 1', '2: 2']);
});

it('takes the tagged and the printed form of a work for one reference', () => {
  const text = 'DOE, J. Dry lawns. Sample Lett, 2001.';
  const { full, sections } = readJats({
    refs: [entry(1, `<mixed-citation>${text}</mixed-citation>${work('Dry lawns')}`)],
  });
  expect(full.parsedReferences).toMatchObject([{ text, title: 'Dry lawns' }]);
  expect(sections.map(({ heading }) => heading)).toEqual(['Aims']);
});

it('puts spaces between the fields of a reference, and decodes its link', () => {
  const citation = `<mixed-citation>${named('J', 'Doe')}<etal/>. <article-title>Is H<sub>2</sub>O wet?</article-title><source>Sample Lett</source><volume>19</volume>:
    <fpage>1</fpage><lpage>9</lpage><ext-link xlink:href="https://example.org/?a=1&amp;b=2">Online</ext-link></mixed-citation>`;
  expect(readJats({ refs: [entry(1, citation)] }).full.parsedReferences).toMatchObject([
    { text: 'Doe J et al. Is H₂O wet? Sample Lett 19: 1–9 Online', url: 'https://example.org/?a=1&b=2' },
  ]);
});

it('parses the authors and the title of a reference that tags only its journal', () => {
  const citation =
    '<citation>Major M, Roe J (1999). Rain and gardens. <source>Sample Lett</source> <volume>2</volume>: 1-9.</citation>';
  expect(readJats({ refs: [entry(1, citation)] }).full.parsedReferences).toMatchObject([
    { authors: [{ family: 'Major' }, { family: 'Roe' }], title: 'Rain and gardens', venue: 'Sample Lett' },
  ]);
});

const TO_NOTE = '<xref ref-type="corresp" rid="c"/>';
const [A, B] = ['a1@example.org', 'b2@example.org'];
it.each([
  ['a link', ['', TO_NOTE], `<email>${A}</email>`, [null, A]],
  ['initials', [TO_NOTE, TO_NOTE], `<email>${A}</email> (RR); <email>${B}</email> (J.D.)`, [B, A]],
  ['names', ['', ''], `Richard Roe<email>${A}</email>or J. Doe, ${B}.`, [B, A]],
  ['its spelling', [TO_NOTE, TO_NOTE], '<email>rroe@example.org</email>', [null, 'rroe@example.org']],
  ['nothing, if it fits two', [TO_NOTE, TO_NOTE], `<email>${A}</email>`, [null, null]],
])('assigns an email address in a note to an author by %s', (_, [first, second], note, emails) => {
  const meta = `<contrib-group>${author('Jane', 'Doe', first)}${author('Richard', 'Roe', second)}</contrib-group>
    <author-notes><corresp id="c">${note}</corresp></author-notes>`;
  expect(readJats({ meta }).authorDetails.map(({ email }) => email)).toEqual(emails);
});

it('takes addresses out of an affiliation, and gives that of a footnote to the corresponding author', () => {
  const meta = `<contrib-group>${author('Jane', 'Doe')}${author('Richard', 'Roe', '', 'corresp="yes"')}</contrib-group>
    <aff><named-content>Botany</named-content> <institution>Example University</institution>; E-Mail: <email>${A}</email> (J.D.)</aff>
    <author-notes><fn><p>Write to <email>${B}</email></p></fn></author-notes>`;
  expect(readJats({ meta }).authorDetails).toMatchObject([
    { email: A, affiliations: ['Botany, Example University'] },
    { email: B },
  ]);
});

it('gives a group once, without its members or the editors', () => {
  const members = `<contrib-group>${author('Mary', 'Major', `<email>${A}</email>`)}</contrib-group>`;
  const meta = `<contrib-group><contrib><collab>The Lawn Group${members}</collab></contrib></contrib-group>
    <contrib-group><contrib><collab>The Lawn Group</collab></contrib></contrib-group>
    <contrib-group content-type="collaborators">${author('John', 'Stiles')}</contrib-group>
    <contrib-group content-type="editor"><contrib>${named('Richard', 'Roe')}</contrib></contrib-group>`;
  expect(readJats({ meta }).authorDetails).toMatchObject([{ given: null, family: 'The Lawn Group', email: null }]);
});

it('gives a name in Latin letters if it can, and a Chinese one with the family first', () => {
  const meta = `<contrib-group><contrib><name-alternatives>${named('三', '张')}${named('San', 'Zhang')}</name-alternatives></contrib>
    ${author('四', '李')}</contrib-group>`;
  expect(readJats({ meta }).authors).toEqual(['San Zhang', '李四']);
});

it('gives one caption for a group that has its own, and otherwise those of its parts', () => {
  const captioned = (label, text) => `<label>${label}</label><caption><p>${text}</p></caption>`;
  const body = `<fig-group>${captioned('Figure 1', 'Water.')}<fig>${captioned('(a)', 'May')}</fig></fig-group>
    <table-wrap-group><table-wrap>${captioned('Table 2 -', 'Rain.')}</table-wrap></table-wrap-group>`;
  expect(readJats({ body }).full.captions).toMatchObject([
    { kind: 'figure', number: '1', text: 'Water. (a) May' },
    { kind: 'table', number: '2', text: 'Rain.' },
  ]);
});

it('keeps translations apart from the title, the abstract and the keywords', () => {
  const paper = readJats({
    titles: '<trans-title-group xml:lang="pt-BR"><trans-title>Gramados</trans-title></trans-title-group>',
    meta: `<abstract xml:lang="FR"><p>Sec.</p></abstract><abstract><p>Dry.</p></abstract>
      <trans-abstract xml:lang="pt"><title>Resumo</title><p>Seco.</p></trans-abstract>
      <kwd-group xml:lang="pt"><kwd>grama</kwd></kwd-group><kwd-group><kwd>grass</kwd></kwd-group>
      <kwd-group><title>Abbreviations</title><kwd>PA, Poa annua</kwd></kwd-group>`,
    after: `<sub-article article-type="translation" xml:lang="de"><front-stub><title-group><article-title>Rasen</article-title></title-group>
      <abstract><p>Trocken.</p></abstract></front-stub></sub-article>`,
  });
  expect(paper).toMatchObject({
    title: 'Lawns',
    abstract: 'Dry.',
    keywords: ['grass'],
    translations: [
      { language: 'pt', title: 'Gramados', abstract: 'Seco.' },
      { language: 'fr', title: null, abstract: 'Sec.' },
      { language: 'de', title: 'Rasen', abstract: 'Trocken.' },
    ],
  });
});

it('does not date a paper by its preprint', () => {
  const meta =
    '<pub-date pub-type="epreprint"><year>2019</year></pub-date><pub-date pub-type="epub"><year>2020</year></pub-date>';
  expect(readJats({ meta }).publication.year).toBe(2020);
});
