// Builds a scheme from the triples of a SKOS vocabulary. Only the data that a scheme needs is kept in memory, so a file
// of any size can be streamed.
import { type DescribedLabel, namedLanguages } from '../paper/label.js';
import { copyString } from '../text/detached.js';
import { asPrinted } from '../text/normalise.js';
import type { Scheme } from './scheme.js';

const SKOS = 'http://www.w3.org/2004/02/skos/core#';
const SKOS_XL = 'http://www.w3.org/2008/05/skos-xl#';
const TERMS = 'http://purl.org/dc/terms/';
const TYPE = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#type';
const PLAIN_LABEL = 'http://www.w3.org/2000/01/rdf-schema#label';
const DEPRECATED = 'http://www.w3.org/2002/07/owl#deprecated';
const GROUPS = new Set(['ConceptScheme', 'Collection', 'OrderedCollection'].map((type) => SKOS + type));

/** A term of the RDF/JS data model. */
export interface RdfTerm {
  termType: string;
  value: string;
  language?: string;
}

export interface Triple {
  subject: RdfTerm;
  predicate: RdfTerm;
  object: RdfTerm;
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
  // `concat` saves memory: `push` would reserve room for seventeen items, and most lists have one or two.
  return list?.includes(item) ? (list as string[]) : (list ?? []).concat(item);
}

export class SkosReader {
  readonly #resources = new Map<string, Resource>();
  /** In SKOS-XL a name is a separate resource. These two hold each name's text by id, and its links from concepts. */
  readonly #literals = new Map<string, RdfTerm>();
  readonly #linkedNames: { resource: Resource; id: string; isPreferred: boolean }[] = [];

  /** How many resources have been read. */
  get size(): number {
    return this.#resources.size;
  }

  add({ subject, predicate: { value: property }, object }: Triple): void {
    if (object.termType === 'Literal' && property === `${SKOS_XL}literalForm`)
      this.#literals.set(copyString(subject.value), {
        ...object,
        language: object.language,
        value: copyString(object.value),
      });
    else if (subject.termType !== 'NamedNode') return;
    else if (object.termType === 'Literal') this.#addText(subject.value, property, object);
    else this.#addLink(subject.value, property, object);
  }

  /**
   * Builds the scheme. Call it once, after the last triple. If the file types nothing as `skos:Concept`, every untyped
   * resource with a `skos:prefLabel` counts as a concept.
   */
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
      labels: concepts.map((concept) => toDescribedLabel(concept, language)),
      ...(deprecated.length > 0 && {
        deprecated: deprecated.map(({ label, replacedBy = [] }) => ({ label, replacedBy })),
      }),
    };
  }

  #resource(uri: string): Resource {
    let resource = this.#resources.get(uri);
    if (!resource) {
      resource = { label: copyString(uri) };
      this.#resources.set(resource.label, resource);
    }
    return resource;
  }

  #addText(uri: string, property: string, { value, language = NO_LANGUAGE }: RdfTerm): void {
    const text = (): string => copyString(asPrinted(value));
    if (!value.trim()) return;
    if (property === `${SKOS}prefLabel` || property === PLAIN_LABEL) {
      const [resource, key] = [this.#resource(uri), property === PLAIN_LABEL ? 'plainNames' : 'names'] as const;
      const [names, tag] = [resource[key] ?? {}, language.toLowerCase()];
      resource[key] = names;
      if (!Object.hasOwn(names, tag)) names[tag] = text();
      // SKOS allows one preferred name for each language. Some files have more, and those become synonyms.
      else if (key === 'names' && names[tag] !== text()) resource.synonyms = withItem(resource.synonyms, text());
    } else if (property === `${SKOS}altLabel` || property === `${SKOS}hiddenLabel`) {
      const resource = this.#resource(uri);
      resource.synonyms = withItem(resource.synonyms, text());
    } else if (property === `${SKOS}notation`) this.#resource(uri).notation ??= text();
    else if (property === DEPRECATED && /^(?:true|1)$/i.test(value.trim())) this.#resource(uri).isDeprecated = true;
  }

  #addLink(uri: string, property: string, { termType, value: other }: RdfTerm): void {
    const link = (from: string, relation: 'broader' | 'replacedBy', to: string): void => {
      const resource = this.#resource(from);
      resource[relation] = withItem(resource[relation], this.#resource(to).label);
    };
    if (property.startsWith(SKOS_XL) && property.endsWith('Label'))
      this.#linkedNames.push({
        resource: this.#resource(uri),
        id: copyString(other),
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

/** The languages to try for a display name: English if most labels have it, and then the most frequent first. */
export function displayLanguages(labels: readonly Pick<DescribedLabel, 'names'>[]): string[] {
  const isEnglish = 2 * labels.filter(({ names }) => names?.en).length > labels.length;
  return [...(isEnglish ? ['en'] : []), ...namedLanguages(labels)];
}

function toDescribedLabel(
  { label, names: all = {}, synonyms, notation, broader }: Resource,
  language: string,
): DescribedLabel {
  const { [NO_LANGUAGE]: untagged, ...tagged } = all;
  const names = untagged === undefined ? all : tagged;
  const name = all[language] ?? untagged ?? Object.values(all)[0];
  return { label, name, names: Object.keys(names).length > 0 ? names : undefined, synonyms, notation, broader };
}
