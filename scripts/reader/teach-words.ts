// Derives the training labels of the words of a byline and of notices from a document's gold.
import { BYLINE_LABELS, type BylineLabel, type NoticeLabel } from '#src/core/segment/labels/label-words.js';
import type { Labels } from '#src/core/segment/labels/labels.js';
import type { PrintedWord } from '#src/core/segment/layout/words.js';
import { spellsOut } from '#src/core/segment/record/publication.js';
import { AFFILIATION, comparisonKey, DEGREE, GROUP, JOURNAL_WORD } from '#src/core/segment/wording.js';
import { findName, findText, goldPeople, type WordSpan } from './align-names.js';
import type { Gold } from './gold.js';
import { isSameVenue } from './marking.js';
import { goldParts } from './teach-front.js';

const OPENS_AFFILIATION: BylineLabel[] = ['newDepartment', 'newInstitution'];
const IN_AFFILIATION: BylineLabel[] = ['department', 'institution', 'address'];

function isMark({ text, run }: PrintedWord): boolean {
  return run.raised || /^(?:\d{1,2}|[a-z]|[*∗⋆†‡§¶‖#])$/.test(text);
}

/** For each word of a byline, the labels that it may have. */
export function teachByline(words: readonly PrintedWord[], labels: Labels, gold: Gold): BylineLabel[][] {
  const keys = words.map(({ text }) => comparisonKey(text));
  const taught: (BylineLabel[] | undefined)[] = words.map(() => undefined);
  const isFree = ([start, end]: WordSpan): boolean => taught.slice(start, end).every((it) => !it);
  const isAuthorLine = (at: number): boolean => labels.get(words[at].line) === 'author';
  const teach = ([start, end]: WordSpan, first: BylineLabel[], rest: BylineLabel[]): void =>
    void taught.fill(rest, start, end).fill(first, start, start + 1);

  for (const person of goldPeople(gold)) {
    for (const { family, given } of findName(words, keys, person)) {
      if (!isAuthorLine(family[0]) || !isFree(family) || (given && !isFree(given))) continue;
      if (given && given[0] < family[0]) {
        // If the gold has only whole names, a middle word may belong to the given or the family name.
        teach(given, ['newGiven'], ['given']);
        for (let at = given[0] + 1; at < given[1] && !gold.people; at++)
          if (keys[at].length > 1 && words[at].gap !== 'none') taught.fill(['given', 'family'], at, given[1]);
        teach(family, ['family'], ['family']);
        continue;
      }
      teach(family, ['newFamily'], ['family']);
      if (given) teach([family[1], given[1]], ['given'], ['given']);
    }
  }
  for (const { span } of (gold.groups ?? []).flatMap((group) =>
    findText(words, keys, group.replace(/^(?:for |on behalf of )?the /i, '')),
  ))
    if (isFree(span) && isAuthorLine(span[0])) teach(span, ['newGroup'], ['group']);
  const affiliations = new Set(goldParts(gold).flatMap(({ label, text }) => (label === 'affiliation' ? text : [])));
  const found = [...affiliations].flatMap((text) => findText(words, keys, text)).sort((a, b) => b.found - a.found);
  for (const { span } of found) {
    if (!isFree(span)) continue;
    teach(span, OPENS_AFFILIATION, IN_AFFILIATION);
    for (
      let at = span[0] - 1;
      at >= 0 && !taught[at] && isMark(words[at]) && words[at].line === words[span[0]].line;
      at--
    )
      taught[at] = ['affiliationMark'];
    // A mark with punctuation after it, as in "1. Department".
    const mark = span[0] - 2;
    if (/^[.)]$/.test(words[mark + 1]?.text ?? '') && words[mark] && isMark(words[mark]) && !taught[mark])
      taught.fill(['affiliationMark'], mark, mark + 2);
  }

  const hasAll = found.length > 0 && found.length >= affiliations.size;
  const unknownInAffiliation: BylineLabel[] = ['other', 'affiliationMark', ...OPENS_AFFILIATION, ...IN_AFFILIATION];
  const hasAllNames =
    taught.filter((it) => /^new(?:Given|Family)/.test(it?.[0] ?? '')).length >= goldPeople(gold).length;
  const isInPlace = (at: number): boolean =>
    words
      .slice(Math.max(0, at - 2), at + 3)
      .some(({ text, line }) => line === words[at].line && AFFILIATION.test(text));
  let isAfterName = false;
  return words.map((word, at): BylineLabel[] => {
    const known = taught[at];
    if (known) isAfterName = /given|family|group/i.test(known[0]);
    if (known) return known;
    if (word.text.includes('@')) return ['email'];
    if (!isAuthorLine(at))
      return hasAll && !/^[).]$/.test(word.text) && !(keys[at] && taught[at - 1]?.includes('address'))
        ? ['other', ...(keys[at].length > 1 ? IN_AFFILIATION : [])]
        : unknownInAffiliation;
    if (isAfterName && isMark(word) && !/^i?d$/i.test(word.text))
      return /^[ye]$/.test(word.text) && !word.run.raised ? ['other', 'nameMark'] : ['nameMark'];
    if (
      DEGREE.test(word.text) ||
      (isAfterName &&
        /^\p{Lu}\p{L}?\p{Lu}\p{L}{0,3}$/u.test(word.text) &&
        !/^(?:AND|ID)$/.test(word.text) &&
        words[at - 1].text === ',')
    )
      return ['degree'];
    if (/^(?:and|by|for|on|behalf|of|the|id)$/.test(keys[at]) || /^[,;&·•|]$/.test(word.text))
      return taught[at - 1] || taught[at + 1] || hasAll ? ['other'] : unknownInAffiliation;
    if (hasAllNames && keys[at].length < 3 && isAfterName)
      return ['other', 'degree', 'nameMark', ...(gold.people ? [] : (['newGiven', 'given'] as const))];
    if (hasAllNames && (gold.people || isInPlace(at)))
      return [
        ...unknownInAffiliation,
        'degree',
        ...(GROUP.test(word.line.text) ? (['newGroup', 'group'] as const) : []),
      ];
    // The word may be the name of an author whom the gold lacks or spells differently.
    return /^[\p{L}.]/u.test(word.text) ? [...BYLINE_LABELS] : [...unknownInAffiliation, 'nameMark'];
  });
}

const MOST_VENUE_WORDS = 30;

/**
 * The places where a notice prints the venue. A match inside a longer name, such as "Medicine" in "School of Medicine",
 * is not `isSure`.
 */
function venueSpans(words: readonly PrintedWord[], venues: readonly string[]): { span: WordSpan; isSure: boolean }[] {
  const spans: { span: WordSpan; isSure: boolean }[] = [];
  const initials = new Set(
    venues.flatMap((venue) => [comparisonKey(venue)[0], comparisonKey(venue.replace(/^the /i, ''))[0], 't']),
  );
  for (let start = 0; start < words.length; start++) {
    if (!initials.has(comparisonKey(words[start].text)[0])) continue;
    let [text, end, isRight] = ['', 0, false];
    for (
      let at = start;
      at < Math.min(words.length, start + MOST_VENUE_WORDS) && (at === start || words[at].gap !== 'cell');
      at++
    ) {
      text += (words[at].gap === 'none' ? '' : ' ') + words[at].text;
      if (
        !/^\p{L}/u.test(words[at].text) ||
        /^(?:the|of|and|for|in|on|de)$/i.test(words[at].text) ||
        comparisonKey(text).length < 3
      )
        continue;
      const isSame = venues.some((venue) => isSameVenue(text, venue));
      if (isSame || (!isRight && /^\p{Lu}/u.test(text) && spellsOut(venues[0], text)))
        [end, isRight] = [at + 1, isSame];
    }
    if (end === 0) continue;
    const continuesName = (at: number, gapAt: number): boolean =>
      words[gapAt]?.gap === 'space' &&
      /^\p{L}{2,}$/u.test(words[at]?.text ?? '') &&
      !/^(?:vol|volume|in|by)$/i.test(words[at].text);
    spans.push({
      span: [start, end],
      isSure:
        isRight &&
        (end - start > 2 || !(continuesName(start - 1, start) || continuesName(end, end))) &&
        !/^[a-z]+$/.test(words[start].text),
    });
    start = end - 1;
  }
  return spans;
}

/** Whether text could be, or could contain, the name of a venue that the gold does not give. */
export function mayNameVenue(text: string): boolean {
  return JOURNAL_WORD.test(text) || /\bvol|\d [(:] \d.*\d{4}|\d{4}\W{1,3}\d+ [(:,]|\d{4} \) \d/i.test(text);
}

/** For each word of a notice, the labels that it may have. */
export function teachNotice(words: readonly PrintedWord[], gold: Gold): NoticeLabel[][] {
  const { venue, venueAlso = [], year, yearAlso = [], locator } = gold;
  const text = words.map((word) => word.text).join(' ');
  const venues = venue ? venueSpans(words, [venue, ...venueAlso].filter(Boolean)) : [];
  const hasUnknownVenue = !venue && (mayNameVenue(text) || words.length < 8) && !/download|UTC|GMT/i.test(text);
  const isCitation =
    venues.length > 0 ||
    /\b(?:vol|volume|v \.|pp|issue|article id)/i.test(text) ||
    /\d{4}.{0,4}\d+ [(:]|\d [(:] \d/.test(text);
  const values = { volume: [locator?.volume], issue: [locator?.issue], pages: locator?.pages ?? [] };
  const isDash = (at: number): boolean => /^[-‐–—−]$/.test(words[at]?.text ?? '');
  const taught = words.map(({ text: word }, at): NoticeLabel[] => {
    const venueSpan = venues.find(({ span }) => at >= span[0] && at < span[1]);
    if (venueSpan) return venueSpan.isSure ? ['venue'] : ['other', 'venue'];
    const open: NoticeLabel[] =
      hasUnknownVenue && !/^(?:\d{3,}|[|•·]|vol(?:ume)?|issue|no|number)$/i.test(word) ? ['other', 'venue'] : ['other'];
    const isYear = /^(?:1[89]|20)\d\d$/.test(word);
    const fields = (['volume', 'issue', 'pages'] as const).filter((field) => values[field].includes(word));
    // A paper is often published in the year in which it was received, but a date of receipt is not evidence of that.
    const lead = words
      .slice(Math.max(0, at - 9), at)
      .findLast((other) => /^(?:received|revised|accepted|submitted|published|online|©)$/i.test(other.text));
    if (isYear && /^[ras]/i.test(lead?.text ?? '')) return ['other'];
    if (isYear && [year, ...yearAlso].includes(Number(word)))
      return fields.includes('volume') && /^vol/i.test(words[at - 1]?.text ?? '') ? ['year', 'volume'] : ['year'];
    if (isYear && !year) return [...open, 'year'];
    if (!isCitation && !mayNameVenue(text)) return open;
    if (!locator)
      return (/\d$/.test(word) && word.length < 9) || isDash(at) ? [...open, 'volume', 'issue', 'pages'] : open;
    if (!isCitation || fields.length === 0)
      return locator.volume || !/^\d+$/.test(word) ? open : [...open, 'volume', 'issue', 'pages'];
    // A number that is printed twice may also be something else, such as a day or the page's number.
    return words.filter((other) => other.text === word).length > 1 ? ['other', ...fields] : fields;
  });
  for (let at = 0; at + 2 < words.length; at++)
    if (
      locator &&
      taught[at].includes('pages') &&
      isDash(at + 1) &&
      /\d$/.test(words[at + 2].text) &&
      locator.pages.includes(words[at].text)
    )
      taught.fill(['pages'], at, at + 3);
  return taught;
}
