// Builds the page from DOM nodes. Nothing is ever parsed as HTML, so a paper's text cannot inject markup.

export type Child = Node | string | false | null | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

/** Replaces an element's children, skipping the falsy ones. */
export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren(...children.flatMap((child) => child || []));
  return parent;
}

export function byId<Found extends HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

/** A paragraph of muted text. */
export function quiet(...children: Child[]): HTMLElement {
  return element('p', { className: 'quiet' }, ...children);
}

/** A paragraph that shows an error. */
export function problem(error: unknown): HTMLElement {
  return element('p', { className: 'problem', role: 'alert' }, error instanceof Error ? error.message : String(error));
}

/**
 * A button that ignores the second click of a double click, which would land on whatever the first click put in the
 * button's place.
 */
export function button(text: string, act: () => unknown, className = ''): HTMLButtonElement {
  const onclick = ({ detail }: MouseEvent): unknown => detail < 2 && act();
  return element('button', { type: 'button', className, onclick }, text);
}

/** A button that is disabled while `work` runs, and is then replaced by its result. On failure, it shows the error. */
export function action(text: string, work: () => Promise<Child[]>, className = ''): HTMLElement {
  const holder = element('span');
  const trigger = button(
    text,
    async () => {
      trigger.disabled = true;
      fill(holder, ...(await work().catch((error) => [trigger, problem(error)])));
      trigger.disabled = false;
    },
    className,
  );
  return fill(holder, trigger);
}

/** An action that first shows a question, and runs `work` only when a second button confirms it. */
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
export function readFormFields(form: HTMLFormElement): Record<string, string> {
  return Object.fromEntries(
    [...new FormData(form)].flatMap(([name, value]) =>
      typeof value === 'string' && value.trim() ? [[name, value.trim()]] : [],
    ),
  );
}

/** A form's field, by the form's id and the field's name. */
export function control<Found = HTMLInputElement>(form: string, name: string): Found {
  return byId<HTMLFormElement>(form).elements.namedItem(name) as Found;
}

/** On submit, calls `work` with the filled-in fields, and shows its result or its error in the form's output. */
export function onSubmit(form: HTMLFormElement, work: (fields: Record<string, string>) => Promise<Child[]>): void {
  const output = form.querySelector('output') as HTMLElement;
  form.onsubmit = async (event): Promise<void> => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = 'true';
    fill(output, quiet('Working…'));
    fill(output, ...(await work(readFormFields(form)).catch((error) => [problem(error)])));
    form.ariaBusy = null;
  };
}
