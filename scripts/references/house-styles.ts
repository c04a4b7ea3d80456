// Every journal has its own citation style, but builds it from the same few parts. Random mixtures of those parts
// prepare the parser for styles that it has not seen. templates.ts explains the notation.
import type { Random } from '#src/core/metrics/random.js';

const NAMES = 'vancouver vancouver dotted apa apa undotted semicolons initials initials full chicago capitals'.split(
  ' ',
);
const AFTER_NAMES = ['. ', '. ', '. ', '. ', ', ', ', ', ': ', ' '];
const EARLY_YEARS = [' (#) ', ' (#). ', '. (#). ', ', #. ', '. #. ', ' # ', ' (#): ', ' #: ', ' (#), '];
const QUOTED_TITLES = ['“#,” ', '“#.” ', '"#", ', '‘#’, ', '« # », '];

/** What follows an article's title. The text between < and > is left out if the year already came after the authors. */
const JOURNALS = [
  '{venue}<. {year}>;{volume}({issue}):{pages}',
  '{venue}< {year};> {volume}: {pages}',
  '{venue}< {year},> {volume}, {pages}',
  '{venue}< ({year})> {volume}:{pages}',
  '{venue}, <{year}, >{volume}({issue}), {pages}',
  '{venue}<. {:fullMonth} {:day}, {year}>;{volume}:{pages:article}',
  '{venue} {volume}< ({year})> {pages}',
  '{venue} {volume} ({issue})< ({year})> {pages:article}',
  '{venue} {volume}, {pages}< ({year})>',
  '{venue}, {volume}: {pages}<, {year}>',
  '{venue}, vol. {volume}, no. {issue}, pp. {pages}<, {:month} {year}>',
  '{venue}, <{year}, >vol. {volume}, n° {issue}, p. {pages}',
  '{venue} {volume}< ({year})>, pp. {pages}',
  '{venue}< {year};> {volume}({issue})',
  '{venue}<{:stop} {year}>',
  '{venue}< ({year})>',
  '{venue}< {year}>. {note:forthcoming}',
];
const CHAPTERS = [
  'In: {editor:EDITORS}, editors. {venue:book}. IMPRINT. p. {pages}',
  'In: {editor:EDITORS} ({:editors}) {venue:book}. IMPRINT, pp {pages}',
  'In {editor:EDITORS} ({:editors}), {venue:book}, IMPRINT, {pages}',
  'In {venue:book}{:stop} {:editedBy} {editor:EDITORS}. IMPRINT: {pages}',
  'In {venue:book} Edited by: {editor:EDITORS}. IMPRINT:{pages}',
  'In{:colon} {venue:book}{:stop} IMPRINT, pp. {pages}',
  'In{:colon} {venue:acronym}<, {year}>',
  'In{:colon} {venue:acronym}, pages {pages}<, {year}>',
  'In{:colon} {venue:proceedings}, {place}<, {year}>, pp. {pages}',
];
const BOOKS = [
  'IMPRINT',
  'IMPRINT',
  'IMPRINT',
  '{note:edition} IMPRINT',
  '{note:translated}. IMPRINT',
  '{:editedBy} {editor:EDITORS}. IMPRINT',
  '{note:series}. IMPRINT',
  '{note:thesis}, {publisher:university}<, {year}>',
];
const IMPRINTS = [
  '{place}: {publisher}<; {year}>',
  '{place}: {publisher}<, {year}>',
  '{place}: {publisher}< ({year})>',
  '{publisher}, {place}<, {year}>',
  '{publisher}: {place}<, {year}>',
  '{place}, {publisher}<, {year}>',
  '{publisher}<{:stop} {year}>',
  '{place}< {year}>',
];
const WEB_PAGES = [
  '<{year}. >{:available}{url}',
  '<{:day} {:fullMonth} {year}. >{:available}{url} ({note:accessed})',
  '<Published {:fullMonth} {:day}, {year}. >{note:accessed}. {url}',
  '{url}<. Published {year}>. {note:accessed}',
  '{url}< ({year})>',
  '{publisher:organisation}<{:stop} {year}>. {:available}{url} [{note:accessed}]',
  '{venue:server}<{:stop} {year}>. doi: {doi}',
  '{venue:archive}< {year}>, {note:arxivId}',
];
const ENDINGS = ['.', '.', '.', '.', '', '. https://doi.org/{doi}', '. doi: {doi}'];

export function houseStyle(random: Random): string {
  const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(random() * items.length)];
  const kind = pick([JOURNALS, JOURNALS, JOURNALS, JOURNALS, CHAPTERS, BOOKS, BOOKS, WEB_PAGES]);
  const [names, isYearEarly] = [pick(NAMES), random() < 0.4];
  const isPart = kind === JOURNALS || kind === CHAPTERS;
  const author = `{author:${random() < (kind === WEB_PAGES ? 0.6 : 0.05) ? 'organisation' : names}}`;
  const separator = isYearEarly ? pick(EARLY_YEARS).replace('#', '{year}') : pick(AFTER_NAMES);
  // A style that puts a comma after the authors usually puts one after the title too.
  const plain = random() < (separator.endsWith(', ') ? 0.8 : 0.03) ? '#, ' : '#. ';
  const titles = isPart ? pick(['title', 'title', 'punctuated']) : kind === BOOKS ? 'book' : 'report';
  const title = (isPart && random() < 0.15 ? pick(QUOTED_TITLES) : plain).replace('#', `{title:${titles}}`);
  const rest = pick(kind)
    .replace('IMPRINT', pick(IMPRINTS))
    .replace('EDITORS', `${pick([names, 'initials', 'full'])}Editors`)
    .replace(/<(.*?)>/g, isYearEarly ? '' : '$1');
  return author + separator + title + rest + (kind === WEB_PAGES ? pick(['', '.']) : pick(ENDINGS));
}
