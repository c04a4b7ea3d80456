// Finds the places in a text that mention a figure or a table, such as "Fig. 2B" and "Tables 1 and 2".
import type { CrossReference } from '../paper/body.js';
import type { Caption } from '../paper/record.js';

const NUMBER = String.raw`(?:[A-Z]\.?)?\d{1,3}(?:\.\d{1,2})?|[IVX]{1,5}\b`;
/** The letters of a figure's panels, as in "2A–C" or "2(b)". */
const PANELS = String.raw`(?:(?: ?\([a-z](?:[,–-] ?[a-z]){0,5}\)|[A-Za-z](?:[,–-][A-Za-z]){0,5})(?![\p{L}\d]))?`;
const MENTION =
  /(?<![\p{L}])((?:Supplement\p{L}{2,3}|Suppl\.|Extended Data|Appendix) )?([Ff]ig(?:ur[ea])?s?\.?|FIG(?:URE)?S?\.?|Abb(?:ildung|\.)|[Tt]ab(?:le|la|ela|elle|leau)s?|Tab\.|TABLES?) ?(?=[A-Z\d])/gu;
const ITEM = new RegExp(`(,? (?:and|&|or) |, ?| ?[–-] ?| to )?(${NUMBER})${PANELS}`, 'uy');
const MOST_ITEMS = 12;

/** Returns a function that finds a text's mentions of the figures and tables that have these captions. */
export function createMentionFinder(captions: readonly Caption[]): (text: string) => CrossReference[] {
  const indexes = new Map(captions.map(({ kind, number }, index) => [`${kind} ${number}`, index] as const).reverse());
  return (text) =>
    [...(indexes.size > 0 ? text.matchAll(MENTION) : [])].flatMap(({ 0: lead, 1: elsewhere, 2: word, index }) => {
      const kind = /^t/i.test(word) ? 'table' : 'figure';
      const mentions: CrossReference[] = [];
      let [at, previous] = [index + lead.length, Number.NaN];
      while (mentions.length < (/s\.?$/i.test(word) ? MOST_ITEMS : 1)) {
        ITEM.lastIndex = at;
        const [item, joint = '', number] = ITEM.exec(text) ?? [];
        // "Supplementary Figure 1" is not Figure 1.
        const target = elsewhere && /^\d/.test(number) ? undefined : indexes.get(`${kind} ${number}`);
        if (item === undefined || target === undefined) break;
        const between = /[–-]|to/.test(joint) ? Math.min(MOST_ITEMS, Number(number) - previous - 1) : 0;
        const inRange = Array.from({ length: between }, (_, i) => indexes.get(`${kind} ${previous + 1 + i}`) ?? []);
        mentions.push({
          start: at + joint.length,
          end: at + item.length,
          to: 'captions',
          targets: [...inRange.flat(), target],
        });
        [at, previous] = [at + item.length, Number(number)];
      }
      return mentions;
    });
}
