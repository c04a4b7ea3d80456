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

/** The second click of a double click is passed over, since it lands on whatever the first has put in the button's place. */
export function button(text: string, act: () => unknown, className = ''): HTMLButtonElement {
  const onclick = ({ detail }: MouseEvent): unknown => detail < 2 && act();
  return element('button', { type: 'button', className, onclick }, text);
}

/** A button that waits for its work, and then gives way to what the work gives, or says why it failed. */
export function action(text: string, work: () => Promise<Child[]>, className = ''): HTMLElement {
  const holder = element('span');
  const own = button(
    text,
    async () => {
      own.disabled = true;
      fill(holder, ...(await work().catch((error) => [own, problem(error)])));
      own.disabled = false;
    },
    className,
  );
  return fill(holder, own);
}

/** An action that first asks a question, and does its work only on a second button. */
export function confirmed(
  text: string,
  question: () => string | Promise<string>,
  work: () => Promise<Child[]>,
): HTMLElement {
  return action(
    text,
    async () => {
      const row = element('span', { className: 'row' });
      const cancel = button('Keep it', () => row.replaceWith(confirmed(text, question, work)));
      return [
        fill(
          row,
          element('strong', { role: 'alert' }, await question()),
          action(`Yes, ${text.toLowerCase()}`, work),
          cancel,
        ),
      ];
    },
    'link',
  );
}

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  element('a', { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** The fields of a form that were filled in. */
export function fieldsOf(form: HTMLFormElement): Record<string, string> {
  return Object.fromEntries(
    [...new FormData(form)].flatMap(([name, value]) =>
      typeof value === 'string' && value.trim() ? [[name, value.trim()]] : [],
    ),
  );
}

export function control<Found = HTMLInputElement>(form: string, name: string): Found {
  return byId<HTMLFormElement>(form).elements.namedItem(name) as Found;
}

/** Shows what `work` gives, or why it failed, in the form's output. It gets the fields that were filled in. */
export function onSubmit(form: HTMLFormElement, work: (fields: Record<string, string>) => Promise<Child[]>): void {
  const output = form.querySelector('output') as HTMLElement;
  form.onsubmit = async (event): Promise<void> => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = 'true';
    fill(output, quiet('Working…'));
    fill(output, ...(await work(fieldsOf(form)).catch((error) => [problem(error)])));
    form.ariaBusy = null;
  };
}
