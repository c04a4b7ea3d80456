// The tools that an assistant can call.
import { Type } from '@sinclair/typebox';
import { LRUCache } from 'lru-cache';
import type { SegmentAnswer } from '../core/analyze/answers.js';
import type { Upload } from '../core/input/upload.js';
import { PapersiftError } from '../core/paper/errors.js';
import { toJson } from '../core/paper/json.js';
import { OcrOptions } from '../core/paper/ocr-options.js';
import { Name, oneOf } from '../core/paper/schema.js';
import type { ReadOnlyCorpora } from '../runtime/review/read-only-corpora.js';
import { PapersQuery } from '../runtime/review/schemas.js';
import type { Service } from '../runtime/service.js';
import { listFolder, locate, readUpload } from './folders.js';
import { writeOutline, writePart } from './outline.js';
import { choosePiece } from './paging.js';
import { defineTool, type Tool } from './tool.js';

/** How many papers are cached. An assistant reads a few papers part by part, and a scan takes many seconds to read. */
const CACHED_PAPERS = 8;
const MOST_REFERENCES = 50;
const HITS = { default: 10, most: 50, authors: 5, characters: 300 };

const Path = Type.String({ minLength: 1, description: 'a PDF, JATS, HTML or text file in one of the folders' });

export function readPaperTool({ dispatcher, settings }: Service, folders: readonly string[]): Tool {
  const papers = new LRUCache<string, SegmentAnswer>({ max: CACHED_PAPERS });
  return defineTool(
    'read_paper',
    'Reads a scholarly paper. Call it first without "part", for the record, the abstract and a list of the sections and tables. Then name one part to get it as Markdown. Given a folder, such as ".", it lists the files there.',
    {
      path: Path,
      part: Type.Optional(Type.String({ description: 'a name from the list of parts, such as s3, t1 or references' })),
      piece: Type.Optional(Type.Integer({ minimum: 1, description: 'which piece of a long answer (default: 1)' })),
      ...OcrOptions.properties,
    },
    async ({ path, part, piece = 1, ...ocr }, signal) => {
      const entry = await locate(folders, path);
      if (entry.stats.isDirectory())
        return choosePiece([`The files in ${entry.path}:`, ...(await listFolder(entry))], '\n', piece);
      const key = toJson([entry.path, entry.stats.ctime.getTime(), entry.stats.size, ocr]);
      const question = { route: 'segment', blocks: true } as const;
      const paper =
        papers.get(key) ??
        (await dispatcher.answer<'segment'>(await readUpload(entry, settings), question, { ...ocr, signal }));
      papers.set(key, paper);
      return part ? choosePiece(writePart(paper, part), '\n\n', piece) : choosePiece(writeOutline(paper), '\n', piece);
    },
  );
}

export function classifyPaperTool(service: Service, folders: readonly string[]): Tool {
  return defineTool(
    'classify_paper',
    'Says whether a paper is computer science, and gives its fields, categories and keyphrases. Give either a path, or a title and an abstract.',
    {
      path: Type.Optional(Path),
      title: Type.Optional(Type.String()),
      abstract: Type.Optional(Type.String()),
      models: Type.Optional(
        Type.Array(Type.String(), { description: 'the category models to ask in place of the usual ones' }),
      ),
      ...OcrOptions.properties,
    },
    async ({ path, title, abstract, models, ...ocr }, signal) => {
      if (Boolean(path) === Boolean(title || abstract))
        throw new PapersiftError('invalid_request', 'Give either "path", or "title" and "abstract".');
      const upload: Upload = path
        ? await readUpload(await locate(folders, path), service.settings)
        : { kind: 'json', bytes: Buffer.from(toJson({ title, abstract })) };
      const question = service.classifyQuestion({ models });
      const answer = await service.dispatcher.answer<'classify'>(upload, question, { ...ocr, signal });
      const { isCs, csProbability, isResearchPaper, categories, warnings } = answer;
      const keyphrases = answer.keyphrases.map(({ phrase }) => phrase);
      return toJson({ title: answer.title, isCs, csProbability, isResearchPaper, categories, keyphrases, warnings });
    },
  );
}

export function parseReferencesTool({ dispatcher }: Service): Tool {
  return defineTool(
    'parse_references',
    'Splits references, as a bibliography prints them, into authors, title, venue, year, DOI and other fields.',
    {
      references: Type.Array(Type.String(), { minItems: 1, maxItems: MOST_REFERENCES }),
      format: Type.Optional(oneOf(['json', 'bibtex', 'ris', 'csl-json'], { default: 'json' })),
    },
    async ({ references, format = 'json' }, signal) =>
      (await dispatcher.writeReferences(references, { format }, signal)).toString(),
  );
}

export function searchCorpusTool(corpora: ReadOnlyCorpora): Tool {
  return defineTool(
    'search_corpus',
    'Searches a corpus of papers that the user has imported into papersift. Without "corpus", it lists the corpora.',
    {
      corpus: Type.Optional(Name),
      ...Type.Omit(PapersQuery, ['limit']).properties,
      limit: Type.Optional(Type.Integer({ minimum: 1, maximum: HITS.most, default: HITS.default })),
    },
    async ({ corpus, ...query }) => {
      if (corpus === undefined) return toJson({ corpora: corpora.list() });
      const { papers, total, next } = await corpora.search(corpus, query);
      const hits = papers.map(({ id, title, authors, doi, labels, abstract, snippet }) => ({
        id,
        title,
        authors: authors.slice(0, HITS.authors),
        doi,
        labels,
        // The whole abstract is included only when a paper is requested by its id.
        ...(query.id ? { abstract } : { snippet: snippet ?? abstract?.slice(0, HITS.characters) ?? null }),
      }));
      return toJson({ papers: hits, total, next });
    },
  );
}
