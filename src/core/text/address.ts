// The parts of a postal address, under the names that TEI gives them.
import { fold } from './words.js';

export interface AddressPart {
  type: 'addrLine' | 'postCode' | 'settlement' | 'region' | 'country';
  text: string;
  /** The ISO 3166 two-letter code, if the part is a country. */
  code?: string;
}

/** Country names that papers use but that Unicode's list of regions lacks. */
const OTHER_NAMES = {
  US: 'USA; United States of America',
  GB: 'England; Scotland; Wales; Northern Ireland',
  CN: "PR China; People's Republic of China",
  KR: 'Korea; Republic of Korea',
  AE: 'UAE',
  RU: 'Russian Federation',
  TR: 'Turkey',
  CZ: 'Czech Republic',
  IR: 'Islamic Republic of Iran',
  BR: 'Brasil',
  DE: 'Deutschland',
  ES: 'España',
  IT: 'Italia',
};
/** Matches British, Canadian and Dutch post codes, and the all-digit codes of most other countries. */
const POST_CODE =
  /\b(?:[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z][A-Z\d]|\d{4} ?[A-Z]{2}|(?:[A-Z]{1,2}[-–])?(?:\d{2,5}[-–]\d{3,4}|\d{3} \d{2}|\d{4,7}))\b/;
const STREET =
  /\b(?:street|st$|road|rd|avenue|ave|av|boulevard|blvd|drive|lane|way|square|rue|via|viale|calle|rua|box|building|campus|room|floor|suite)\b|(?:stra(?:ß|ss)e|str\.|weg|laan)(?: |$)/i;
const MOST_COUNTRY_WORDS = 5;
const STATE_CODE = /^(.*\p{Ll}) ([A-Z]{2,3})$/u;

let countryCodes: Map<string, string> | undefined;

function countryKey(name: string): string {
  return fold(name).replace(/^the |\band\b|[^\p{L}]/gu, '');
}

function listCountries(): Map<string, string> {
  const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
  // Drop withdrawn codes such as DD, because they are listed under the name of the successor country.
  const codes = letters
    .flatMap((a) => letters.map((b) => a + b))
    .filter((code) => new Intl.Locale(`und-${code}`).region === code);
  const lists = (['long', 'short'] as const).map(
    (style) => new Intl.DisplayNames('en', { type: 'region', style, fallback: 'none' }),
  );
  const listed = codes.flatMap((code) => lists.map((names) => [names.of(code) ?? '', code]));
  const others = Object.entries(OTHER_NAMES).flatMap(([code, names]) => names.split('; ').map((name) => [name, code]));
  return new Map([...listed, ...others].flatMap(([name, code]) => (name ? [[countryKey(name), code]] : [])));
}

/** The ISO 3166 code of a country name, or undefined if the text is not a country name. */
export function countryCode(name: string): string | undefined {
  countryCodes ??= listCountries();
  return countryCodes.get(countryKey(name));
}

/**
 * Splits off a country that follows a town or post code without a comma, as in "Paris France". "New Mexico" and "New
 * South Wales" are left whole, although they end in a country name.
 */
function splitOffCountry(piece: string): string[] {
  const words = piece.split(' ');
  const start = words.findIndex(
    (_, i) => words.length - i <= MOST_COUNTRY_WORDS && countryCode(words.slice(i).join(' ')),
  );
  const before = words.slice(0, Math.max(0, start)).join(' ');
  return before && !/\bNew(?: South)?$/.test(before) ? [before, words.slice(start).join(' ')] : [piece];
}

/**
 * Classifies the comma-separated pieces of an address. If there are several place names, the last is taken as the
 * region, the one before it as the town, and any earlier ones as address lines.
 */
export function addressParts(commaPieces: readonly string[]): AddressPart[] {
  const pieces = [...commaPieces.slice(0, -1), ...splitOffCountry(commaPieces.at(-1) ?? '')];
  const parts = pieces.flatMap((piece, i): AddressPart[] => {
    const postCode = STREET.test(piece) ? undefined : POST_CODE.exec(piece)?.[0];
    const text = piece
      .replace(postCode ?? '', '')
      .replace(/ {2,}/g, ' ')
      .replace(/^[ -]+|[ -]$/g, '');
    const code = i === pieces.length - 1 ? countryCode(text) : undefined;
    const isLine = /\d/.test(text) || STREET.test(text);
    const places = STATE_CODE.exec(text)?.slice(1) ?? [text];
    const named: AddressPart[] =
      code || isLine
        ? [{ type: code ? 'country' : 'addrLine', text, code }]
        : places.map((place) => ({ type: 'settlement', text: place }));
    return [...named, { type: 'postCode' as const, text: postCode ?? '' }].filter((part) => part.text);
  });
  const [last, town, ...earlier] = parts.filter(({ type }) => type === 'settlement').reverse();
  if (town) last.type = 'region';
  for (const part of earlier) part.type = 'addrLine';
  return parts;
}
