import { action, type Child, element, fill, problem, quiet } from './dom.js';

const PAGE = 20;

/** A list that loads one page at a time. `renderItems` is told whether the page is the first. */
export function pagedList<Page extends { next: number | null }>(
  loadPage: (paging: { limit: number; after?: number }) => Promise<Page>,
  renderItems: (page: Page, isFirst: boolean) => Child[],
): HTMLElement {
  const load = async (after?: number): Promise<Child[]> => {
    const page = await loadPage({ limit: PAGE, after });
    const { next } = page;
    return [...renderItems(page, after === undefined), next !== null && action('More', () => load(next))];
  };
  const list = element('div', {}, quiet('Working…'));
  load().then(
    (items) => fill(list, ...items),
    (error) => fill(list, problem(error)),
  );
  return list;
}
