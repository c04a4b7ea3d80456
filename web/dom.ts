// Builds the page from nodes. Nothing is ever parsed as HTML, so a paper's text stays text.

export type Child = Node | string | false | null | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren(...children.flatMap((child) => child || []));
  return parent;
}

export function byId<Found extends HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

export function quiet(...children: Child[]): HTMLElement {
  return element('p', { className: 'quiet' }, ...children);
}

export function problem(error: unknown): HTMLElement {
  return element('p', { className: 'problem', role: 'alert' }, error instanceof Error ? error.message : String(error));
}

export function percent(share: number): string {
  return share > 0.995 ? 'over 99%' : share < 0.005 ? 'under 1%' : `${Math.round(100 * share)}%`;
}

/** Shows what `work` gives, or why it failed, in the form's output. It gets the fields that were filled in. */
export function onSubmit(
  form: HTMLFormElement,
  work: (fields: Record<string, string>, output: HTMLElement) => Promise<Child[]>,
): void {
  const output = form.querySelector('output') as HTMLElement;
  form.onsubmit = async (event): Promise<void> => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = 'true';
    const fields = [...new FormData(form)].flatMap(([name, value]) =>
      typeof value === 'string' && value.trim() ? [[name, value.trim()]] : [],
    );
    fill(output, quiet('Working…'));
    fill(output, ...(await work(Object.fromEntries(fields), output).catch((error) => [problem(error)])));
    form.ariaBusy = null;
  };
}
