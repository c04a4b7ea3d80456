// Highlights, in a text, the words that most influenced a verdict.
import type { ClassifyAnswer } from '../src/core/analyze/answers.js';
import { type Child, element } from './dom.js';
import { fixed } from './wording.js';

type ShownExplanation = NonNullable<ClassifyAnswer['explanation']>[string];

/** A word is highlighted only if its weight is at least this share of the strongest word's weight. */
const LEAST_MARKED = 0.2;

export function marked(text: string, { for: pro, against }: ShownExplanation): Child[] {
  const strongest = Math.max(...[...pro, ...against].map(({ weight }) => Math.abs(weight)));
  const deciding = [...pro, ...against].filter(({ weight }) => Math.abs(weight) >= LEAST_MARKED * strongest);
  const weights = new Map(deciding.map(({ text: words, weight }) => [words.toLowerCase(), weight]));
  if (weights.size === 0) return [text];
  const longestFirst = [...weights.keys()]
    .sort((a, b) => b.length - a.length)
    .map((words) => words.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  return text
    .split(new RegExp(`(?<![\\p{L}\\p{N}])(${longestFirst.join('|')})(?![\\p{L}\\p{N}])`, 'iu'))
    .map((piece, i) => {
      const weight = weights.get(piece.toLowerCase()) ?? 0;
      return i % 2 === 0
        ? piece
        : element(
            'mark',
            {
              className: weight < 0 ? 'against' : '',
              title: `${weight < 0 ? 'against' : 'for'}: ${fixed(weight, 2)}`,
            },
            piece,
          );
    });
}
