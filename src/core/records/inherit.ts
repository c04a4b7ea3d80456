// The fields that a paper inherits from its duplicates when they are removed, so that the corpus loses no information.
import {
  type Fields,
  findRecordDoi,
  isAccessionField,
  isBlank,
  isDoiField,
  READ_FROM_FILE,
  toStringList,
} from './fields.js';
import { publicationFromFields } from './publication.js';

/** These fields describe the removed record itself, and are not inherited. */
const NOT_INHERITED = /^(?:id|statedId|labelMatch|duplicates|otherDois)$/;
/** The same tag means different things in RIS, PubMed and Web of Science, so tags are not inherited. */
const TAG = /^[A-Z][A-Z\d]{1,3}$/;

function missingFrom(kept: Fields, copy: Fields): [string, unknown][] {
  const isReadFromFile = (name: string): boolean =>
    READ_FROM_FILE.test(name) || (copy.opening !== undefined && (name === 'file' || name === 'pages'));
  const isWanted = (name: string): boolean =>
    isReadFromFile(name)
      ? isBlank(kept.text)
      : isAccessionField(name) || !(NOT_INHERITED.test(name) || TAG.test(name) || isDoiField(name));
  const fields = Object.entries(copy).filter(
    ([name, value]) => !isBlank(value) && isBlank(kept[name]) && isWanted(name),
  );
  const known = new Map(Object.entries(publicationFromFields({ ...kept, ...Object.fromEntries(fields) })));
  return [
    ...fields,
    ...Object.entries(publicationFromFields(copy)).filter(
      ([fact, value]) => value !== null && known.get(fact) === null,
    ),
  ];
}

/** The patch for the paper that is kept. Any further DOIs, such as a preprint's, go to `otherDois`. */
export function inheritedFields(kept: Fields, copies: readonly Fields[]): Fields {
  let patch: Fields = {};
  for (const copy of copies) patch = { ...patch, ...Object.fromEntries(missingFrom({ ...kept, ...patch }, copy)) };
  const dois = [kept, ...copies].flatMap((fields) =>
    [findRecordDoi(fields) ?? [], toStringList(fields.otherDois)].flat(),
  );
  const [doi, ...otherDois] = dois.filter(
    (it, at) => dois.findIndex((other) => other.toLowerCase() === it.toLowerCase()) === at,
  );
  return { ...patch, ...(doi && !findRecordDoi(kept) && { doi }), ...(otherDois.length > 0 && { otherDois }) };
}
