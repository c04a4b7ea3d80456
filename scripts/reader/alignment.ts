// Finds known text among a PDF's lines. Only letters are compared, so that marks, hyphens and numbers do not matter.
import type { LineBlock } from '#src/core/segment/layout/blocks.js';
import type { Line } from '#src/core/segment/layout/line.js';
import { comparisonKey } from '#src/core/segment/wording.js';
import type { GoldPart } from './gold.js';

export function lettersOnly(text: string): string {
  return comparisonKey(text.includes('@') ? text.replace(/\S+@\S+(?: \([A-Z.-]+\))?/g, '') : text).replace(
    /\P{L}+/gu,
    '',
  );
}

function characterGrams(letters: string, length: number): string[] {
  return Array.from({ length: Math.max(0, letters.length - length + 1) }, (_, at) => letters.slice(at, at + length));
}

/** The share of the 4-grams of `letters` that occur in `within`. */
function shareFound(letters: string, within: string): number {
  if (letters.length < 6) return Number(letters.length > 0 && within.includes(letters));
  const grams = characterGrams(letters, 4);
  return grams.filter((gram) => within.includes(gram)).length / grams.length;
}

const GRAM = 10;
const LEAST_SHARE = 0.45;
const MOST_SHARERS = 12;

/** Maps each line of the blocks to the gold part that it prints, if there is one. */
export function alignParts(blocks: readonly LineBlock[], parts: readonly GoldPart[]): Map<Line, GoldPart> {
  const letters = new Map(parts.map((part) => [part, lettersOnly(part.text)]));
  const [index, byLetters] = [new Map<string, GoldPart[]>(), new Map<string, GoldPart>()];
  for (const [part, partLetters] of letters) {
    // A table's row or a keyword may have the same words as a heading. The heading wins.
    if (!byLetters.has(partLetters) || part.label === 'heading') byLetters.set(partLetters, part);
    for (let at = 0; at + GRAM <= partLetters.length; at++) {
      const gram = partLetters.slice(at, at + GRAM);
      const known = index.get(gram);
      if (!known) index.set(gram, [part]);
      else if (known.at(-1) !== part && known.length < MOST_SHARERS) known.push(part);
    }
  }
  const aligned = new Map<Line, GoldPart>();
  for (const block of blocks) {
    const ofBlock = new Map<GoldPart, number>();
    const blockLength = block.text.length;
    const shared = block.lines.map((line) => {
      const grams = characterGrams(lettersOnly(line.text), GRAM);
      const shares = new Map<GoldPart, number>();
      for (const gram of grams)
        for (const part of index.get(gram) ?? []) shares.set(part, (shares.get(part) ?? 0) + 1 / grams.length);
      for (const [part, share] of shares)
        ofBlock.set(part, (ofBlock.get(part) ?? 0) + (share * line.text.length) / blockLength);
      return shares;
    });
    for (const [i, line] of block.lines.entries()) {
      const [lineLetters, shares] = [lettersOnly(line.text), shared[i]];
      // A paragraph may repeat a caption's or a heading's words, so prefer the part whose length is nearest to the
      // block's.
      const score = (part: GoldPart): number =>
        (shares.get(part) ?? 0) +
        (ofBlock.get(part) ?? 0) +
        Number(letters.get(part) === lineLetters) -
        0.03 * Math.abs(Math.log(part.text.length / blockLength));
      const [best] = [...shares.keys()].sort((a, b) => score(b) - score(a));
      // A line may hold several short parts, such as the cells of a row, so add up the shares of the parts with the
      // same label.
      const ofLabel = [...shares].reduce((sum, [part, share]) => (part.label === best.label ? sum + share : sum), 0);
      const whole =
        lineLetters.length > 2 && block.lines.length === 1
          ? (byLetters.get(lineLetters) ?? byLetters.get(lineLetters.replace(/^(?:[ivx]+|[a-h])/, '')))
          : undefined;
      const part =
        whole ??
        (best && ofLabel >= LEAST_SHARE && (lineLetters.length > 18 || letters.get(best) === lineLetters)
          ? best
          : undefined);
      if (part) aligned.set(line, part);
    }
  }
  // A line that is too short to look up gets the part of a neighbouring line, if that part contains its letters.
  const lines = blocks.flatMap((block) => block.lines);
  const firstLines = new Set(blocks.map((block) => block.lines[0]));
  for (const [i, line] of [...lines.entries(), ...[...lines.entries()].reverse()]) {
    if (aligned.has(line)) continue;
    const lineLetters = lettersOnly(line.text);
    if (lineLetters.length < 3 && firstLines.has(line)) continue;
    const part = [lines[i - 1], lines[i + 1]]
      .map((other) => aligned.get(other))
      .find((other) => other && letters.get(other)?.includes(lineLetters));
    if (part) aligned.set(line, part);
  }
  return aligned;
}

/** Each run of lines that spells a text. One stray line, such as a mark, may interrupt a run. */
export function findStretches(lines: readonly Line[], text: string): Line[][] {
  const wanted = lettersOnly(text);
  const letters = lines.map((line) => lettersOnly(line.text));
  const stretches: Line[][] = [];
  if (!wanted) return stretches;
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
