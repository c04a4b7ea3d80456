// Finds known text among a PDF's lines. Letters alone are compared, so that marks, hyphens and numbers do not matter.
import type { Block } from '#src/core/segment/layout/blocks.js';
import type { Line } from '#src/core/segment/layout/line.js';
import { bare } from '#src/core/segment/wording.js';
import type { Part } from './gold.js';

export function lettersOf(text: string): string {
  return bare(text).replace(/\P{L}+/gu, '');
}

function gramsOf(letters: string, length: number): string[] {
  return Array.from({ length: Math.max(0, letters.length - length + 1) }, (_, at) => letters.slice(at, at + length));
}

/** The share of some letters that are found in others, by their stretches of four. */
export function shareFound(letters: string, within: string): number {
  if (letters.length < 6) return Number(letters.length > 0 && within.includes(letters));
  const grams = gramsOf(letters, 4);
  return grams.filter((gram) => within.includes(gram)).length / grams.length;
}

const GRAM = 10;
const LEAST_SHARE = 0.45;

/** The part that each line of some blocks was set from, where there is one. */
export function alignParts(blocks: readonly Block[], parts: readonly Part[]): Map<Line, Part> {
  const letters = new Map(parts.map((part) => [part, lettersOf(part.text)]));
  const index = new Map<string, Part[]>();
  for (const [part, own] of letters)
    for (const gram of new Set(gramsOf(own, GRAM))) if (!index.get(gram)?.push(part)) index.set(gram, [part]);
  const sharesOf = (text: string): Map<Part, number> => {
    const grams = gramsOf(lettersOf(text), GRAM);
    const shares = new Map<Part, number>();
    for (const part of grams.flatMap((gram) => index.get(gram) ?? []))
      shares.set(part, (shares.get(part) ?? 0) + 1 / grams.length);
    return shares;
  };
  const aligned = new Map<Line, Part>();
  for (const block of blocks) {
    const ofBlock = sharesOf(block.text);
    for (const line of block.lines) {
      const own = lettersOf(line.text);
      const shares = sharesOf(line.text);
      const score = (part: Part): number =>
        (shares.get(part) ?? 0) + (ofBlock.get(part) ?? 0) / 4 + Number(letters.get(part) === own);
      const [best] = [...shares.keys()].sort((a, b) => score(b) - score(a));
      // A line may hold several short parts, as the cells of a row.
      const ofLabel = [...shares].reduce((sum, [part, share]) => (part.label === best.label ? sum + share : sum), 0);
      const whole =
        own.length > 2 && block.lines.length === 1
          ? parts.find((part) => [own, own.replace(/^(?:[ivx]+|[a-h])/, '')].includes(letters.get(part) as string))
          : undefined;
      const part =
        whole ?? (best && ofLabel >= LEAST_SHARE && (own.length > 18 || letters.get(best) === own) ? best : undefined);
      if (part) aligned.set(line, part);
    }
  }
  // A line that is too short to be looked up belongs with a neighbour that has its letters.
  const lines = blocks.flatMap((block) => block.lines);
  for (const [i, line] of [...lines.entries(), ...[...lines.entries()].reverse()]) {
    const own = lettersOf(line.text);
    if (aligned.has(line) || (own.length < 3 && !blocks.some((block) => block.lines.indexOf(line) > 0))) continue;
    const part = [lines[i - 1], lines[i + 1]]
      .map((other) => aligned.get(other))
      .find((other) => other && letters.get(other)?.includes(own));
    if (part) aligned.set(line, part);
  }
  return aligned;
}

/** Each stretch of lines that spells a text. One stray line, such as a mark, may interrupt it. */
export function findStretches(lines: readonly Line[], text: string): Line[][] {
  const wanted = lettersOf(text);
  const letters = lines.map((line) => lettersOf(line.text));
  const stretches: Line[][] = [];
  for (let start = 0; start < lines.length; start++) {
    if (shareFound(wanted.slice(0, Math.min(10, letters[start].length)), letters[start].slice(0, 25)) < 0.7) continue;
    const found: number[] = [];
    let spelt = '';
    for (
      let at = start;
      at < lines.length && at <= (found.at(-1) ?? start) + 2 && spelt.length < wanted.length - 1;
      at++
    ) {
      const ahead = wanted.slice(Math.max(0, spelt.length - 12), spelt.length + letters[at].length + 8);
      if (shareFound(letters[at], ahead) < 0.65) continue;
      found.push(at);
      spelt += letters[at];
    }
    if (found[0] !== start || shareFound(wanted, spelt) < 0.8) continue;
    stretches.push(found.map((at) => lines[at]));
    start = found[found.length - 1];
  }
  return stretches;
}
