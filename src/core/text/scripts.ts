// Superscripts and subscripts as plain text, so that 10⁴ never reads as 104.

export type ScriptPosition = 'sup' | 'sub';

function pairCharacters(plain: string, scripts: string): ReadonlyMap<string, string> {
  return new Map(Array.from(plain, (character, i) => [character, scripts[i]]));
}

const SCRIPTS: Record<ScriptPosition, ReadonlyMap<string, string>> = {
  sup: pairCharacters(
    '0123456789+-−–=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVWβγδθφχ',
    '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵝᵞᵟᶿᵠᵡ',
  ),
  sub: pairCharacters('0123456789+-−–=()aehijklmnoprstuvxβγρφχ', '₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓᵦᵧᵨᵩᵪ'),
};
/** Signs such as the asterisk and the prime, and the endings of ordinals, mean the same on the baseline. */
const SAME_ON_BASELINE = /^(?:[^\p{L}\d+−=-]*|st|nd|rd|th|TM)$/u;

/** Writes a superscript or subscript in Unicode characters if they all exist, or else as TeX: `^{…}` or `_{…}`. */
export function asScript(text: string, position: ScriptPosition): string {
  const inner = text.trim();
  if (SAME_ON_BASELINE.test(inner) && (position === 'sup' || !/\p{L}/u.test(inner))) return text;
  // Table footnote marks come in lists, as in "a,b". The commas stay as they are.
  const isList = position === 'sup' && /^[a-z*†‡](?:, ?[a-z*†‡])+$/.test(inner);
  const characters = Array.from(inner.replace(/\s/g, ''), (it) => SCRIPTS[position].get(it) ?? (isList ? it : ''));
  const isConvertible = characters.every(Boolean) && !/[\p{L}\d] [\p{L}\d]/u.test(inner);
  const script = isConvertible ? characters.join('') : `${position === 'sup' ? '^' : '_'}{${inner}}`;
  return text.replace(inner, () => script);
}

/** Writes a stacked fraction on one line. A numerator or denominator of several terms gets brackets. */
export function asFraction(numerator: string, denominator: string): string {
  const isBracketed = (text: string): boolean => /^(?:\([^()]*\)|\|[^|]*\|)$/.test(text);
  const above = /^.+[\s+−±∓/-]/.test(numerator) && !isBracketed(numerator) ? `(${numerator})` : numerator;
  const isOneFactor = /^(?:[\d.]+|[√∂d]?[^\s+−±/-])(?:[\p{Lm}\p{No}!′]|[_^]\{[^{}]*\})*$/u.test(denominator);
  return `${above}/${isOneFactor || isBracketed(denominator) ? denominator : `(${denominator})`}`;
}
