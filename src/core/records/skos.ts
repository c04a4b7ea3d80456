// The triples of a SKOS vocabulary to a scheme. Only what a scheme keeps is held, so a file of any size can stream through.
import { type DescribedLabel, namedLanguages } from '../paper/label.js';
import { detached } from '../text/detached.js';
import { asPrinted } from '../text/normalise.js';
import type { Scheme } from './scheme.js';

const SKOS = 'http://www.w3.org/2004/02/skos/core#';
const SKOS_XL = 'http://www.w3.org/2008/05/skos-xl#';
const TERMS = 'http://purl.org/dc/terms/';
const TYPE = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#type';
const PLAIN_LABEL = 'http://www.w3.org/2000/01/rdf-schema#label';
const DEPRECATED = 'http://www.w3.org/2002/07/owl#deprecated';
const GROUPS = new Set(['ConceptScheme', 'Collection', 'OrderedCollection'].map((type) => SKOS + type));

/** As RDF/JS has it. */
export interface Term {
  termType: string;
  value: string;
  language?: string;
}

export interface Triple {
  subject: Term;
  predicate: Term;
  object: Term;
}

/** The key of a name that states no language. */
const NO_LANGUAGE = '';

interface Resource {
  label: string;
  kind?: 'concept' | 'group';
  names?: Record<string, string>;
  /** From `rdfs:label`, which counts where there is no `skos:prefLabel`. */
  plainNames?: Record<string, string>;
  synonyms?: string[];
  notation?: string;
  broader?: string[];
  replacedBy?: string[];
  isDeprecated?: boolean;
}

function withItem(list: readonly string[] | undefined, item: string): string[] {
  // A list that is pushed to takes room for seventeen items, and most have one or two.
  return list?.includes(item) ? (list as string[]) : (list ?? []).concat(item);
}

export class SkosReader {
  readonly #resources = new Map<string, Resource>();
  /** In SKOS-XL a name is a resource of its own: its text by its id, and the concepts that have it. */
  readonly #literals = new Map<string, Term>();
  readonly #linkedNames: { resource: Resource; id: string; isPreferred: boolean }[] = [];

  /** How many things it holds. */
  get size(): number {
    return this.#resources.size;
  }

  add({ subject, predicate: { value: property }, object }: Triple): void {
    if (object.termType === 'Literal' && property === `${SKOS_XL}literalForm`)
      this.#literals.set(detached(subject.value), {
        ...object,
        language: object.language,
        value: detached(object.value),
      });
    else if (subject.termType !== 'NamedNode') return;
    else if (object.termType === 'Literal') this.#addText(subject.value, property, object);
    else this.#addLink(subject.value, property, object);
  }

  /** To be called once, after the last triple. A file that types nothing as `skos:Concept` is taken to mean everything that has a `skos:prefLabel`. */
  scheme(): Scheme {
    for (const { resource, id, isPreferred } of this.#linkedNames.splice(0)) {
      const text = this.#literals.get(id);
      if (text) this.#addText(resource.label, `${SKOS}${isPreferred ? 'prefLabel' : 'altLabel'}`, text);
    }
    const all = [...this.#resources.values()];
    this.#resources.clear();
    const isTyped = all.some(({ kind }) => kind === 'concept');
    const isConcept = ({ kind, names }: Resource): boolean =>
      isTyped ? kind === 'concept' : !kind && names !== undefined;
    const concepts = all.filter((it) => isConcept(it) && !it.isDeprecated);
    for (const concept of concepts) concept.names ??= concept.plainNames;
    const [language] = displayLanguages(concepts);
    const deprecated = all.filter((it) => it.isDeprecated || (it.replacedBy && !isConcept(it)));
    return {
      labels: concepts.map((concept) => labelOf(concept, language)),
      ...(deprecated.length > 0 && {
        deprecated: deprecated.map(({ label, replacedBy = [] }) => ({ label, replacedBy })),
      }),
    };
  }

  #resource(uri: string): Resource {
    let resource = this.#resources.get(uri);
    if (!resource) {
      resource = { label: detached(uri) };
      this.#resources.set(resource.label, resource);
    }
    return resource;
  }

  #addText(uri: string, property: string, { value, language = NO_LANGUAGE }: Term): void {
    const text = (): string => detached(asPrinted(value));
    if (!value.trim()) return;
    if (property === `${SKOS}prefLabel` || property === PLAIN_LABEL) {
      const [resource, key] = [this.#resource(uri), property === PLAIN_LABEL ? 'plainNames' : 'names'] as const;
      const [names, tag] = [resource[key] ?? {}, language.toLowerCase()];
      resource[key] = names;
      if (!Object.hasOwn(names, tag)) names[tag] = text();
      // SKOS allows one preferred name in a language, and some files have more.
      else if (key === 'names' && names[tag] !== text()) resource.synonyms = withItem(resource.synonyms, text());
    } else if (property === `${SKOS}altLabel` || property === `${SKOS}hiddenLabel`) {
      const resource = this.#resource(uri);
      resource.synonyms = withItem(resource.synonyms, text());
    } else if (property === `${SKOS}notation`) this.#resource(uri).notation ??= text();
    else if (property === DEPRECATED && /^(?:true|1)$/i.test(value.trim())) this.#resource(uri).isDeprecated = true;
  }

  #addLink(uri: string, property: string, { termType, value: other }: Term): void {
    const link = (from: string, relation: 'broader' | 'replacedBy', to: string): void => {
      const resource = this.#resource(from);
      resource[relation] = withItem(resource[relation], this.#resource(to).label);
    };
    if (property.startsWith(SKOS_XL) && property.endsWith('Label'))
      this.#linkedNames.push({
        resource: this.#resource(uri),
        id: detached(other),
        isPreferred: property.endsWith('prefLabel'),
      });
    else if (termType !== 'NamedNode') return;
    else if (property === TYPE && other === `${SKOS}Concept`) this.#resource(uri).kind = 'concept';
    else if (property === TYPE && GROUPS.has(other)) this.#resource(uri).kind ??= 'group';
    else if (property === `${SKOS}broader`) link(uri, 'broader', other);
    else if (property === `${SKOS}narrower`) link(other, 'broader', uri);
    else if (property === `${TERMS}isReplacedBy`) link(uri, 'replacedBy', other);
    else if (property === `${TERMS}replaces`) link(other, 'replacedBy', uri);
  }
}

/** The languages to take a display name from, in turn: English if most labels have it, and then the commonest. */
export function displayLanguages(labels: readonly Pick<DescribedLabel, 'names'>[]): string[] {
  const isEnglish = 2 * labels.filter(({ names }) => names?.en).length > labels.length;
  return [...(isEnglish ? ['en'] : []), ...namedLanguages(labels)];
}

function labelOf({ label, names: all = {}, synonyms, notation, broader }: Resource, language: string): DescribedLabel {
  const { [NO_LANGUAGE]: untagged, ...tagged } = all;
  const names = untagged === undefined ? all : tagged;
  const name = all[language] ?? untagged ?? Object.values(all)[0];
  return { label, name, names: Object.keys(names).length > 0 ? names : undefined, synonyms, notation, broader };
}
