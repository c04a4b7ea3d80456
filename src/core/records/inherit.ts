// What a paper takes over from the duplicates that are removed in its favour, so that the corpus loses no fact.
import { doiOf, type Fields, isAccessionField, isBlank, isDoiField, READ_FROM_FILE, stringsOf } from './fields.js';
import { publicationOf } from './publication.js';

/** These are about the copy itself. */
const OF_THE_COPY = /^(?:id|statedId|labelMatch|duplicates|otherDois)$/;
/** One tag means different things in RIS, PubMed and Web of Science, so tags do not move from one record to another. */
const TAG = /^[A-Z][A-Z\d]{1,3}$/;

function missingFrom(kept: Fields, copy: Fields): [string, unknown][] {
  const isOfFile = (name: string): boolean =>
    READ_FROM_FILE.test(name) || (copy.opening !== undefined && (name === 'file' || name === 'pages'));
  const isWanted = (name: string): boolean =>
    isOfFile(name)
      ? isBlank(kept.text)
      : isAccessionField(name) || !(OF_THE_COPY.test(name) || TAG.test(name) || isDoiField(name));
  const fields = Object.entries(copy).filter(
    ([name, value]) => !isBlank(value) && isBlank(kept[name]) && isWanted(name),
  );
  const known = new Map(Object.entries(publicationOf({ ...kept, ...Object.fromEntries(fields) })));
  return [
    ...fields,
    ...Object.entries(publicationOf(copy)).filter(([fact, value]) => value !== null && known.get(fact) === null),
  ];
}

/** The patch for the paper that is kept. DOIs besides its own, as a preprint's, go to `otherDois`. */
export function inheritedFields(kept: Fields, copies: readonly Fields[]): Fields {
  let patch: Fields = {};
  for (const copy of copies) patch = { ...patch, ...Object.fromEntries(missingFrom({ ...kept, ...patch }, copy)) };
  const dois = [kept, ...copies].flatMap((fields) => [doiOf(fields) ?? [], stringsOf(fields.otherDois)].flat());
  const [doi, ...otherDois] = dois.filter(
    (it, at) => dois.findIndex((other) => other.toLowerCase() === it.toLowerCase()) === at,
  );
  return { ...patch, ...(doi && !doiOf(kept) && { doi }), ...(otherDois.length > 0 && { otherDois }) };
}
