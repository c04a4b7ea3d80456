// Decides whether a newly trained version becomes the active one.
import type { GateVerdict } from './gate.js';

export const ACTIVATION_RULES = ['if-better', 'always', 'never'] as const;
export type ActivationRule = (typeof ACTIVATION_RULES)[number];

/** The gate's verdict, and the version that it compared the candidate with. */
export type GateComparison = GateVerdict & { version: number };

/** `active` is the currently active version, which may have changed since training began. */
export function decideActivation(
  comparison: GateComparison | null,
  active: number | null,
  rule: ActivationRule,
): { activated: boolean; reason: string } {
  if (active === null) return { activated: true, reason: "It is the model's first version." };
  if (rule === 'never')
    return { activated: false, reason: `The request said never to activate it. ${comparison?.reason ?? ''}`.trim() };
  if (active !== comparison?.version) {
    const reason = `Version ${active} was made active during training. Activate this one by hand if you want it.`;
    return { activated: false, reason };
  }
  if (rule === 'always')
    return { activated: true, reason: `The request said always to activate it. ${comparison.reason}` };
  return { activated: comparison.better, reason: comparison.reason };
}
