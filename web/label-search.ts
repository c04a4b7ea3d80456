// Finds labels by any of their names, as a person types. A vocabulary is too large for the page to hold.
import { call } from './api.js';
import { button, element, fill } from './dom.js';

export interface KnownLabel {
  label: string;
  name?: string;
  names?: Record<string, string>;
  synonyms?: string[];
}

export type FindLabels = (text: string) => Promise<readonly KnownLabel[]>;

const LISTED = 8;
const TYPING_PAUSE_MS = 120;

export function corpusLabels(name: () => string): FindLabels {
  return async (q) => (await call('GET /corpora/:name/labels', { name: name(), query: { q, limit: LISTED } })).labels;
}

export function modelLabels(name: () => string): FindLabels {
  return async (q) => (await call('GET /models/:name/labels', { name: name(), query: { q, limit: LISTED } })).labels;
}

/** By the names that came with a paper, or else those of some labels that the page has. */
export function displayName(
  label: string,
  paper: { labelNames?: Record<string, string> } | undefined,
  known: readonly KnownLabel[] = [],
): string {
  return (
    new Map(Object.entries(paper?.labelNames ?? {})).get(label) ?? known.find((it) => it.label === label)?.name ?? label
  );
}

/** How a label is written in a field. A semicolon would part it in two. */
export function spelling({ label, name = label }: KnownLabel): string {
  return name === label || name.includes(';') ? label : `${name} (${label})`;
}

function folded(text: string): string {
  return text.toLowerCase().replace(/\s/g, '');
}

/** The label that a person means by some text, if it is among these. It throws for a name that several have. */
export function labelMeant(typed: string, known: readonly KnownLabel[]): KnownLabel | undefined {
  const withAny = (textsOf: (it: KnownLabel) => (string | undefined)[]): KnownLabel[] =>
    known.filter((it) => textsOf(it).some((text) => text !== undefined && folded(text) === folded(typed)));
  const found = [
    withAny(({ label, name }) => [label, `${name} ${label}`, `${name} (${label})`]),
    withAny(({ name, names = {} }) => [name, ...Object.values(names)]),
    withAny(({ synonyms = [] }) => synonyms),
  ].find(({ length }) => length > 0);
  const labels = new Set(found?.map(({ label }) => label));
  if (labels.size > 1) throw new Error(`Several labels are called "${typed}". Choose one from the list.`);
  return found?.[0];
}

/** The same among all of a list's labels. */
export async function findMeant(typed: string, find: FindLabels): Promise<KnownLabel | undefined> {
  const inBrackets = / \(([^()]+)\)$/.exec(typed)?.[1];
  return labelMeant(typed, (await Promise.all([typed, inBrackets ?? []].flat().map(find))).flat());
}

/** A list that offers labels for what stands after the field's last semicolon. `chosen` hears of each that is taken. */
export function suggestionsFor(
  input: HTMLInputElement,
  find: FindLabels,
  chosen?: (label: KnownLabel) => void,
): HTMLElement {
  const list = element('span', { className: 'suggestions', role: 'group', ariaLabel: 'Matching labels' });
  const start = (): number => input.value.lastIndexOf(';') + 1;
  const offer = (it: KnownLabel, typed: string): HTMLElement => {
    const take = (): void => {
      input.value = `${input.value.slice(0, start())}${start() > 0 ? ' ' : ''}${spelling(it)}`;
      chosen?.(it);
      fill(list);
      input.focus();
    };
    const has = (text = ''): boolean => folded(text).includes(folded(typed));
    const otherName = !has(it.name) && [...Object.values(it.names ?? {}), ...(it.synonyms ?? [])].find(has);
    return fill(button('', take, 'link'), spelling(it), otherName && `, also called ${otherName}`);
  };
  let timer: ReturnType<typeof setTimeout> | undefined;
  input.addEventListener('input', () => {
    const [whole, typed] = [input.value, input.value.slice(start()).trim()];
    clearTimeout(timer);
    timer = setTimeout(async () => {
      // With no answer the field still works, so a failure only means no suggestions.
      const found = typed ? await find(typed).catch(() => []) : [];
      if (input.value === whole) fill(list, ...found.map((it) => offer(it, typed)));
    }, TYPING_PAUSE_MS);
  });
  input.form?.addEventListener('submit', () => fill(list));
  return list;
}
