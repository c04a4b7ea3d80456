import { type Child, element, fill } from './dom.js';

export interface SortableColumn<Row> {
  name: string;
  /** The value that the column is sorted by. It is also shown, unless the column has `show`. */
  value(row: Row): string | number;
  show?(row: Row): Child;
}

/**
 * A table that sorts by any column. `refresh` draws `rows` again, and reuses each row's cached element. Call `forget`
 * first for a row whose content has changed.
 */
export function sortableTable<Row>(
  columns: readonly SortableColumn<Row>[],
  rows: readonly Row[],
): { node: HTMLElement; refresh(): void; forget(row: Row): void } {
  const body = element('tbody');
  let sorting: { column: SortableColumn<Row>; sign: number } | undefined;
  const compare = (one: Row, other: Row): number => {
    if (!sorting) return 0;
    const [a, b] = [sorting.column.value(one), sorting.column.value(other)];
    return (
      sorting.sign *
      (typeof a === 'number' && typeof b === 'number'
        ? a - b
        : `${a}`.localeCompare(`${b}`, undefined, { numeric: true }))
    );
  };
  const drawn = new Map<Row, HTMLElement>();
  const draw = (row: Row): HTMLElement => {
    const line =
      drawn.get(row) ??
      element('tr', {}, ...columns.map(({ value, show }) => element('td', {}, show ? show(row) : `${value(row)}`)));
    drawn.set(row, line);
    return line;
  };
  const refresh = (): void => {
    const focused = document.activeElement as HTMLElement;
    fill(body, ...rows.toSorted(compare).map(draw));
    if (body.contains(focused)) focused.focus({ preventScroll: true });
  };
  const headers = columns.map((column, index) => {
    const onclick = (): void => {
      const sign = sorting?.column === column ? -sorting.sign : 1;
      sorting = { column, sign };
      for (const [i, header] of headers.entries())
        header.ariaSort = i !== index ? null : sign > 0 ? 'ascending' : 'descending';
      refresh();
    };
    return element('th', { scope: 'col' }, element('button', { type: 'button', onclick }, column.name));
  });
  refresh();
  return {
    node: element(
      'div',
      { className: 'scroll' },
      element('table', {}, element('thead', {}, element('tr', {}, ...headers)), body),
    ),
    refresh,
    forget: (row) => void drawn.delete(row),
  };
}
