// Features for finding authors elsewhere, as in a letter's signature, when the front matter names none.
import type { NamedFeatures } from '../../../learn/learners/feature-table.js';
import { total } from '../../../metrics/sums.js';
import { type Flow, repeatedText } from '../../layout/flow.js';
import type { Layout, Line } from '../../layout/line.js';
import type { Lexicon } from '../../lexicon.js';
import { comparisonKey } from '../../wording.js';
import { namesIn } from '../rules/names.js';
import type { DescribedBlock } from './surroundings.js';

/** A line that consists mostly of people's names. */
export interface Signature {
  /** The share of the line's parts that are shaped like names. */
  share: number;
  /** How many such lines come before it. */
  rank: number;
  /** The share of the line's words that are also in a running head, an email address or the file's metadata. */
  echoed: number;
}

const LONGEST_LINE = 120;

export function findSignatures(
  blocks: readonly DescribedBlock[],
  flow: Flow,
  { metadata }: Layout,
  { isCommonWord }: Lexicon,
): Map<Line, Signature> {
  const addresses = flow.lines.filter(({ text }) => text.length < LONGEST_LINE && text.includes('@')).slice(0, 20);
  const echoes =
    repeatedText(flow) + comparisonKey([metadata.authors ?? '', ...addresses.map(({ text }) => text)].join(''));
  const signatures = new Map<Line, Signature>();
  for (const { lines, lineTallies } of blocks)
    for (const [at, line] of lines.entries()) {
      const { capitalisedWords, lowerCaseWords } = lineTallies[at];
      if (line.text.length > LONGEST_LINE || capitalisedWords <= lowerCaseWords) continue;
      const { share } = namesIn(line, isCommonWord);
      if (share < 0.5) continue;
      const words = (line.text.match(/\p{L}{3,}/gu) ?? []).map(comparisonKey);
      const echoed = total(words, (word) => echoes.includes(word)) / (words.length || 1);
      signatures.set(line, { share, rank: signatures.size, echoed });
    }
  return signatures;
}

export const SIGNATURE_FEATURES: NamedFeatures<Signature> = {
  share: ({ share }) => share,
  rank: ({ rank }) => rank,
  echoed: ({ echoed }) => echoed,
};
