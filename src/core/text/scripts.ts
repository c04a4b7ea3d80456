// Superscripts and subscripts as plain text, so that 10⁴ never reads as 104.

export type ScriptPosition = 'sup' | 'sub';

function tableOf(plain: string, scripts: string): ReadonlyMap<string, string> {
  return new Map(Array.from(plain, (character, i) => [character, scripts[i]]));
}

const SCRIPTS: Record<ScriptPosition, ReadonlyMap<string, string>> = {
  sup: tableOf(
    '0123456789+-−–=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVWβγδθφχ',
    '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵝᵞᵟᶿᵠᵡ',
  ),
  sub: tableOf('0123456789+-−–=()aehijklmnoprstuvxβγρφχ', '₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓᵦᵧᵨᵩᵪ'),
};
/** Signs such as the asterisk and the prime mean the same on the line, and so do the endings of ordinals. */
const SAME_ON_THE_LINE = /^(?:[^\p{L}\d+−=-]*|st|nd|rd|th|TM)$/u;

/** In Unicode's own characters where it has them all, and otherwise as TeX writes it: `^{…}` or `_{…}`. */
export function asScript(text: string, position: ScriptPosition): string {
  const inner = text.trim();
  if (SAME_ON_THE_LINE.test(inner) && (position === 'sup' || !/\p{L}/u.test(inner))) return text;
  // The letters of a table's notes come in lists, as in "a,b".
  const isList = position === 'sup' && /^[a-z*†‡](?:, ?[a-z*†‡])+$/.test(inner);
  const characters = Array.from(inner.replace(/\s/g, ''), (it) => SCRIPTS[position].get(it) ?? (isList ? it : ''));
  const hasThemAll = characters.every(Boolean) && !/[\p{L}\d] [\p{L}\d]/u.test(inner);
  const script = hasThemAll ? characters.join('') : `${position === 'sup' ? '^' : '_'}{${inner}}`;
  return text.replace(inner, () => script);
}

/** A stacked fraction on one line, with brackets around a part that has more than one term. */
export function asFraction(numerator: string, denominator: string): string {
  const isWhole = (text: string): boolean => /^(?:\([^()]*\)|\|[^|]*\|)$/.test(text);
  const above = /^.+[\s+−±∓/-]/.test(numerator) && !isWhole(numerator) ? `(${numerator})` : numerator;
  const isOneFactor = /^(?:[\d.]+|[√∂d]?[^\s+−±/-])(?:[\p{Lm}\p{No}!′]|[_^]\{[^{}]*\})*$/u.test(denominator);
  return `${above}/${isOneFactor || isWhole(denominator) ? denominator : `(${denominator})`}`;
}
