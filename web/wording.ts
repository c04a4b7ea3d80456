// Numbers and the service's messages, as the page words them.

/** The service names flags and query parameters, and the page has a field for each. */
const FIELDS: readonly [RegExp, string][] = [
  [/Save it as UTF-8, or state its charset.*/, 'To import it, choose its Encoding. To read it, save it as UTF-8.'],
  [/with --label-field or \?labelField=/g, 'under Column of labels, or else choose another way under Labels'],
  [/(?:add|with) --map \S*abstract=.*? or \?map=\S*(?=\.)/g, 'under Column of titles and Column of abstracts'],
  [/(?<=To take it, )under/, 'name it under'],
  [/with --map title=COL or \?map=title=COL/g, 'under Column of titles'],
  [/--map or \?map= names/g, 'The form names'],
  [/needs a folder or its --label.*/, 'needs "One label for all" or "Keep papers with none" under Labels.'],
  [/add --unlabelled or \?unlabelled=true/g, 'choose "Keep papers with none" under Labels'],
  [/leave out --label or \?label=/g, 'choose "From a column" under Labels'],
  [/add \?ocr=true, or --ocr on the command line/g, 'tick Read scans'],
  [/Add \?ocr=true, or --ocr on the command line,/g, 'Tick Read scans'],
  [/Send it to \/jobs\/classify.*/, 'Unpack it and drop the folder, or import it under Train.'],
  [/Name one with --corpus or \?corpus=\./, 'Import papers under its name to compare on them.'],
  [/raise (--[\w-]+)/g, 'have the service started with a higher $1'],
];

export function inPageWords(message: string): string {
  return FIELDS.reduce((text, [flags, field]) => text.replace(flags, field), message);
}

export function percent(share: number): string {
  return share > 0.995 ? 'over 99%' : share < 0.005 ? 'under 1%' : `${Math.round(100 * share)}%`;
}

/** Never "-0.000". */
export function fixed(value: number, digits = 3): string {
  return (Number(value.toFixed(digits)) || 0).toFixed(digits);
}

export function signed(change: number): string {
  return Number(fixed(change)) > 0 ? `+${fixed(change)}` : fixed(change);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
