// Finds labels by any of their names as the user types. The service searches, since a vocabulary can be too large for
// the page to hold.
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

/** A label's display name, from the names that came with the paper, or else from the `known` labels. */
export function displayName(
  label: string,
  paper: { labelNames?: Record<string, string> } | undefined,
  known: readonly KnownLabel[] = [],
): string {
  return (
    new Map(Object.entries(paper?.labelNames ?? {})).get(label) ?? known.find((it) => it.label === label)?.name ?? label
  );
}

/** How a label is written in an input. A name that contains a semicolon is left out, since it would be split in two. */
export function spelling({ label, name = label }: KnownLabel): string {
  return name === label || name.includes(';') ? label : `${name} (${label})`;
}

function folded(text: string): string {
  return text.toLowerCase().replace(/\s/g, '');
}

/** Finds the known label that the typed text names. Throws if several labels have that name. */
export function matchTypedLabel(typed: string, known: readonly KnownLabel[]): KnownLabel | undefined {
  const withAny = (listTexts: (it: KnownLabel) => (string | undefined)[]): KnownLabel[] =>
    known.filter((it) => listTexts(it).some((text) => text !== undefined && folded(text) === folded(typed)));
  const found = [
    withAny(({ label, name }) => [label, `${name} ${label}`, `${name} (${label})`]),
    withAny(({ name, names = {} }) => [name, ...Object.values(names)]),
    withAny(({ synonyms = [] }) => synonyms),
  ].find(({ length }) => length > 0);
  const labels = new Set(found?.map(({ label }) => label));
  if (labels.size > 1) throw new Error(`Several labels are called "${typed}". Choose one from the list.`);
  return found?.[0];
}

/** Like `matchTypedLabel`, but searches all the labels that `find` can reach. */
export async function searchTypedLabel(typed: string, find: FindLabels): Promise<KnownLabel | undefined> {
  const inBrackets = / \(([^()]+)\)$/.exec(typed)?.[1];
  return matchTypedLabel(typed, (await Promise.all([typed, inBrackets ?? []].flat().map(find))).flat());
}

/** A list of suggestions for the text after the input's last semicolon. `chosen` is called for each label picked. */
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
      // The input works without suggestions, so a failed search is ignored.
      const found = typed ? await find(typed).catch(() => []) : [];
      if (input.value === whole) fill(list, ...found.map((it) => offer(it, typed)));
    }, TYPING_PAUSE_MS);
  });
  input.form?.addEventListener('submit', () => fill(list));
  return list;
}
