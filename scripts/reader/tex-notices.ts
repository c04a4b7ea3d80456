// The notices of a made-up paper, as LaTeX: where it was published, its dates, its rights and its contacts.
import type { Manuscript } from './manuscript.js';

const MONTHS = ['January', 'March', 'May', 'June', 'August', 'October', 'December', 'Feb.', 'Sept.'];

function date(paper: Manuscript, year: number): string {
  const [day, month] = [paper.between(1, 28), paper.pick(MONTHS)];
  return paper.pick([`${day} ${month} ${year}`, `${month} ${day}, ${year}`, `${month} ${year}`]);
}

export function doiLine(paper: Manuscript, doi = paper.publication.doi): string {
  return paper.pick(['doi:', 'DOI: ', 'DOI ', 'https://doi.org/', 'http://dx.doi.org/']) + doi;
}

/** The paper's own venue and numbers, in one of the ways in which mastheads and running heads print them. */
export function imprint(paper: Manuscript): string {
  const { year, volume, issue, page } = paper.publication;
  const venue = paper.chance(0.15) ? paper.publication.venue.toUpperCase() : paper.publication.venue;
  const pages = `${page}${paper.pick(['–', '-'])}${page + paper.between(2, 30)}`;
  const month = paper.pick([...MONTHS, 'Winter', 'Spring']);
  return paper.pick([
    `${venue} ${volume} (${year}) ${pages}`,
    `${venue} (${year}) ${volume}:${pages}`,
    `${venue} ${volume}, ${pages} (${year})`,
    `${venue} ${volume}, ${page} (${year})`,
    `${venue} ${year}, ${volume}(${issue}), ${pages}`,
    `${venue} ${year};${volume}(${issue}):${pages}`,
    `${venue}, ${year}, Vol. ${volume}, No. ${issue}, ${pages}`,
    `${venue}, Vol. ${volume}, No. ${issue} (${month}, ${year}), pp. ${pages}`,
    `${venue}, Volume ${volume}, Number ${issue}, ${month} ${year}`,
    `${venue} ${volume}(${issue}): ${pages}, ${year}`,
    `${venue} ${volume}.${issue} (${year}): ${pages}`,
    `${venue}, v. ${volume}, n. ${issue}, p. ${pages}, ${year}`,
    `${venue} Volume ${volume} Issue ${issue} ${year}`,
    `${venue} ${volume}, ${year}`,
  ]);
}

export function dataNotice(paper: Manuscript, doi = doiLine(paper, paper.doi())): string {
  return `${paper.pick(['Data availability: The data are at', 'The data set is deposited at', 'Code is archived at', 'Data:'])} ${doi}.`;
}

export function dateLine(paper: Manuscript): string {
  const day = date(paper, paper.publication.year);
  return paper.pick([day, `(Dated: ${day})`, `This version: ${day}`]);
}

export function downloadStamp(paper: Manuscript): string {
  const day = date(paper, paper.between(Math.max(2005, paper.publication.year + 1), 2027));
  const [address, time] = [
    [0, 0, 0, 0],
    [0, 0, 0],
  ].map((parts, i) => parts.map(() => paper.between(10, i ? 23 : 250)).join(i ? ':' : '.'));
  return paper.pick([
    `Downloaded on ${day} by a guest`,
    `Downloaded by ${paper.affiliation()} at ${time} ${day}`,
    `Downloaded from ${address} on ${day} ${time} UTC`,
  ]);
}

/** Some notes for the first page. Several hold years, DOIs and journals that are not the paper's own. */
export function notices(paper: Manuscript, share: number): string[] {
  const { year } = paper.publication;
  const [first = 'The office'] = paper.authors;
  const other = doiLine(paper, paper.doi());
  const common = [
    `Received ${date(paper, year - paper.between(0, 2))}; accepted ${date(paper, year - paper.between(0, 1))}`,
    `${paper.pick(['Correspondence to:', '*Corresponding author.', 'Address for reprints:'])} ${first}, ${paper.affiliation()}. E-mail: ${paper.email()}`,
    `${paper.pick(['Editor:', 'Edited by', 'Reviewed by:', 'Communicated by'])} ${paper.name()}`,
    `${paper.pick(['Citation:', 'To cite this article:', 'How to cite:'])} ${first} et al. ${paper.title}. ${imprint(paper)}. ${doiLine(paper)}`,
    `Copyright ${year} by the authors. Anyone may copy and pass on this open access article under a Creative Commons licence, as long as its source is named.`,
    `Funding: This work was supported by grant ${paper.between(1000, 9999)} of ${paper.affiliation()}.`,
  ];
  const rare = [
    dataNotice(paper, other),
    `${paper.pick(['See', 'This is a comment on', 'Related article:'])} ${paper.reference()} ${other}`,
    downloadStamp(paper),
    `Submitted to ${paper.journal()}`,
  ];
  return [...common.filter(() => paper.chance(share)), ...rare.filter(() => paper.chance(0.1))].map((text) =>
    paper.emit('note', text),
  );
}

/** Some journals print the affiliations, or the paper's own DOI and citation, only at its end. */
export function closingNotes(paper: Manuscript): string {
  if (!paper.chance(0.25)) return '';
  const heading = paper.emit('note', paper.pick(['Author details', 'Affiliations', 'Author Affiliations']));
  const places = paper.repeat(
    paper.between(1, 5),
    (i) => `\\textsuperscript{${i + 1}}${paper.emit('affiliation', paper.affiliation())}`,
  );
  const list = `\\textbf{${heading}}\\\\${places.join(paper.pick(['. ', '\\\\']))}`;
  const citation = `${paper.emit('note', doiLine(paper))}\\\\${paper.emit('note', `Cite this article as: ${paper.title}. ${imprint(paper)}`)}`;
  return paper
    .pick([[list], [citation], [list, citation]])
    .map((note) => `\\par\\bigskip\\noindent{\\footnotesize ${note}\\par}`)
    .join('');
}
