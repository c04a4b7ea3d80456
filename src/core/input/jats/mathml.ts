// Converts MathML to one line of text. Superscripts, subscripts and fractions are written as for every other input.
import { asPrinted } from '../../text/normalise.js';
import { asFraction, asScript } from '../../text/scripts.js';
import { localName, type XmlElement } from './xml.js';

/** Elements that only group or style their children. */
const GROUP = /^(?:math|mrow|mstyle|mpadded|semantics)$/;
const INVISIBLE = /^(?:annotation(?:-xml)?|mphantom|maligngroup|malignmark)$/;
const RELATION = /^[=≠<>≤≥⩽⩾≈≃≅≡∼∝∈∉⊂⊆→←↔⇒⇔]$/;
const BINARY = /^[+−–±×÷-]$/;
/** An accent over or under one letter, as a combining character. */
const ACCENTS = new Map(
  Object.entries({
    '¯‾―_-−': '\u0304',
    '^ˆ⌢': '\u0302',
    '~˜∼': '\u0303',
    '˙.·': '\u0307',
    '¨': '\u0308',
    '→⇀': '\u20d7',
  }).flatMap(([signs, mark]) => Array.from(signs + mark, (sign) => [sign, mark] as const)),
);

interface MathTerm {
  name: string;
  text: string;
}

function childElements({ children }: XmlElement): XmlElement[] {
  return children.filter((child) => typeof child !== 'string');
}

/** The terms in an element, with groups flattened. `tight` is set inside scripts, where operators get no spaces. */
function collectTerms(parent: XmlElement, tight: boolean): MathTerm[] {
  return childElements(parent).flatMap((child) => {
    const name = localName(child);
    if (GROUP.test(name)) return collectTerms(child, tight);
    const text = INVISIBLE.test(name) ? '' : elementText(child, tight);
    return text ? { name, text } : [];
  });
}

function rowText(terms: readonly MathTerm[], tight: boolean): string {
  const endsValue = (term?: MathTerm): boolean =>
    term !== undefined && (term.name !== 'mo' || /[)\]}!′]/.test(term.text));
  const startsValue = (term?: MathTerm): boolean =>
    term !== undefined && term.text !== ' ' && (term.name !== 'mo' || /[([{]/.test(term.text));
  const isWord = ({ name, text }: MathTerm): boolean => name !== 'mfrac' && /^[a-zA-Z]{2}/.test(text);
  const spelled = terms.map((term, i) => {
    const { name, text } = term;
    const [before, after] = [terms[i - 1], terms[i + 1]];
    // Without brackets, two and a half would read as "21/2".
    if (name === 'mfrac' && ((endsValue(before) && before.text !== ' ') || startsValue(after))) return `(${text})`;
    if (!tight && (RELATION.test(text) || (BINARY.test(text) && endsValue(before)))) return ` ${text} `;
    if (!tight && /^[,;]$/.test(text) && !(before?.name === 'mn' && after?.name === 'mn')) return `${text} `;
    const meetsWord = before && (isWord(before) || isWord(term)) && endsValue(before) && /^[\p{L}\d]/u.test(text);
    return meetsWord ? ` ${text}` : text;
  });
  return spelled.join('').trim();
}

function withScripts(base: string, below: string, above: string): string {
  const accent = /^\p{L}$/u.test(base) && !below ? ACCENTS.get(above) : undefined;
  return accent ? base + accent : base + asScript(below, 'sub') + asScript(above, 'sup');
}

function elementText(element: XmlElement, tight: boolean): string {
  const { attributes, children } = element;
  const name = localName(element);
  const parts = (isTight: (i: number) => boolean = () => tight): string[] =>
    childElements(element).map((child, i) =>
      rowText(collectTerms({ ...element, children: [child] }, isTight(i)), isTight(i)),
    );
  const inBrackets = (text: string): string => (/^(?:[\d.]+|.)$/u.test(text) ? text : `(${text})`);
  if (/^m(?:sub|sup|subsup|under|over|underover)$/.test(name)) {
    const [text = '', first = '', second = ''] = parts((i) => tight || i > 0);
    const base = /[ /]/.test(text) && !/^[([{|‖]/.test(text) ? `(${text})` : text;
    if (name === 'mover') return withScripts(base, '', first);
    return name === 'msup' ? base + asScript(first, 'sup') : withScripts(base, first, second);
  }
  switch (name) {
    case 'mspace':
      return ' ';
    case 'mfrac': {
      const [above = '', below = ''] = parts();
      // A binomial coefficient is a fraction with no line.
      return Number.parseFloat(attributes.linethickness ?? '') === 0 ? `${above}; ${below}` : asFraction(above, below);
    }
    case 'msqrt':
      return `√${inBrackets(rowText(collectTerms(element, tight), tight))}`;
    case 'mroot': {
      const [radicand = '', degree = ''] = parts();
      return `${asScript(degree, 'sup')}√${inBrackets(radicand)}`;
    }
    case 'mmultiscripts': {
      const [texts, cut] = [
        parts(() => true),
        childElements(element).findIndex((it) => localName(it) === 'mprescripts'),
      ];
      const scripts = (scriptTexts: string[]): string =>
        scriptTexts.map((it, i) => asScript(it, i % 2 ? 'sup' : 'sub')).join('');
      const [after, before] = cut < 0 ? [texts.slice(1), []] : [texts.slice(1, cut), texts.slice(cut + 1)];
      return scripts(before) + (texts[0] ?? '') + scripts(after);
    }
    case 'mfenced':
      return (
        (attributes.open ?? '(') +
        parts().join((attributes.separators ?? ',').trim().charAt(0)) +
        (attributes.close ?? ')')
      );
    case 'mtable':
      return parts().filter(Boolean).join('; ');
    case 'mtr':
      return parts().join(' ');
    case 'mlabeledtr': {
      const [label, ...cells] = parts();
      return [...cells, label].join(' ');
    }
    default:
      return children.every((child) => typeof child === 'string')
        ? children
            .join('')
            .replace(/[\u2061-\u2064]/g, '')
            .replace(/\s+/g, ' ')
        : rowText(collectTerms(element, tight), tight);
  }
}

export function mathText(math: XmlElement): string {
  return asPrinted(elementText(math, false));
}
