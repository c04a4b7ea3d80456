// Parses a list of labels that a person typed. The web page loads this module too, so it imports nothing.

export interface TypedLabel {
  label: string;
  description?: string;
}

/** Semicolons or line breaks separate the labels. A colon and a space begin a label's description. */
export function parseLabelList(text: string): TypedLabel[] {
  return text.split(/[;\r\n]/).flatMap((item) => {
    const [, label, description] = /^(.*?)(?::(?:\s(.*))?)?$/s.exec(item.trim()) as string[];
    return label.trim() ? { label: label.trim(), ...(description?.trim() && { description: description.trim() }) } : [];
  });
}

/**
 * Gives each typed label the spelling and name of the known label that it matches, by label or by display name,
 * ignoring case and spaces. Repeated labels are dropped.
 */
export function asKnownLabels<Known extends { label: string; name?: string }>(
  typed: readonly TypedLabel[],
  known: readonly Known[],
): (TypedLabel & { name?: string })[] {
  const folded = (text = ''): string => text.normalize('NFKC').toLowerCase().replace(/\s/g, '');
  const byText = new Map(known.flatMap((it) => [it.name, it.label].map((text): [string, Known] => [folded(text), it])));
  const labels = typed.map((it) => {
    const { label = it.label, name } = byText.get(folded(it.label)) ?? {};
    return { ...it, label, ...(name && { name }) };
  });
  return [...new Map(labels.map((it) => [folded(it.label), it])).values()];
}
