// Sends each piece of work to where it should run: a PDF to a reader, anything large to an analyst, the rest right here.

import type { Answers, ClassifyAnswer, Id } from '../../core/analyze/answers.js';
import { phraseOptionsOf } from '../../core/analyze/phrases.js';
import {
  type ClassifyQuestion,
  depthFor,
  mapModels,
  type Question,
  type Version,
  versionName,
} from '../../core/analyze/question.js';
import type { NumberedLine } from '../../core/input/ndjson.js';
import { idOfFile } from '../../core/input/paper-record.js';
import type { Upload } from '../../core/input/upload.js';
import { PapersiftError, toFailure } from '../../core/paper/errors.js';
import type { Paper } from '../../core/paper/paper.js';
import { packagePath } from '../package-files.js';
import { ProcessPool } from '../processes/process-pool.js';
import { createReaders, type Readers } from '../readers/readers.js';
import type { Settings } from '../settings.js';
import { type Answer, doWork, sizeOf, type Work } from './text-work.js';

export interface AnalystTask {
  work: Work;
  /** Its models are keys of the pool's shared values. */
  question: Question<string> | null;
}

interface ReadOptions {
  ocr?: boolean;
  signal?: AbortSignal;
}

/** Text of this size takes the slowest route some tens of milliseconds, which is as long as other requests should wait. */
const INLINE_CHARACTERS = 16_384;
/** Far more than a text at the default size limit needs. */
const ANALYST = { timeoutSeconds: 300, memoryBytes: 4 * 2 ** 30 };

export const ABSTENTIONS: readonly string[] = ['no_usable_words', 'unsupported_language'];
/** Quotes in a paper's own text are escaped, so only a warning has this. */
const ABSTAINING_LINE = new RegExp(`"code":"(${ABSTENTIONS.join('|')})"[^\n]*`, 'g');

export class Answerer {
  readonly readers: Readers;
  readonly analysts: ProcessPool<AnalystTask, ReturnType<typeof doWork>>;
  readonly #settings: Settings;
  /** Hears of each paper on which a model abstains. */
  onAbstention: (code: string) => void = () => {};

  constructor(settings: Settings) {
    this.#settings = settings;
    this.readers = createReaders(settings);
    this.analysts = new ProcessPool({
      ...ANALYST,
      script: packagePath('dist/runtime/dispatch/text-worker-child.js'),
      size: settings.workers,
      explain: () =>
        new PapersiftError(
          'too_large',
          'The text took more time or memory than one paper may. Send less of it: the title and the abstract are enough for a verdict.',
        ),
    });
  }

  /** An `id` in the paper's own JSON wins over the one given here. */
  async answer<Route extends keyof Answers>(
    upload: Upload,
    question: Question & { route: Route },
    { id, ocr = false, signal }: ReadOptions & { id?: Id } = {},
  ): Promise<Answers[Route]> {
    const work =
      upload.kind === 'pdf'
        ? await this.readers.run(
            { bytes: upload.bytes, depth: depthFor(question), ocr, phrases: phraseOptionsOf(question) },
            { signal },
          )
        : { upload };
    const answer = (await this.#run(work, question, sizeOf(work, question), signal)) as Answer;
    const abstention = answer.warnings.find(({ code }) => ABSTENTIONS.includes(code));
    if (abstention) this.onAbstention(abstention.code);
    return (id === undefined ? answer : { id, ...answer }) as Answers[Route];
  }

  /** For a paper's own file, which gets the id that an import would give it. */
  async answerFile(upload: Upload, question: ClassifyQuestion, options: ReadOptions): Promise<ClassifyAnswer> {
    const answer = await this.answer<'classify'>(upload, question, options);
    return { id: idOfFile(upload, answer.identifiers), ...answer };
  }

  /** The whole paper, with nothing asked of it. */
  async read(upload: Upload, { ocr = false, signal }: ReadOptions = {}): Promise<Paper> {
    if (upload.kind === 'pdf')
      return (await this.readers.run({ bytes: upload.bytes, depth: 'whole', ocr }, { signal })).paper;
    return (await this.#run({ upload }, null, upload.bytes.length, signal)) as Paper;
  }

  /** Hands NDJSON answers to `write` in order, with as many groups of lines under way as there are analysts. */
  async answerBatch(
    groups: AsyncIterable<NumberedLine[]>,
    question: Question,
    { write, signal }: { write(answers: string): Promise<void>; signal?: AbortSignal },
  ): Promise<void> {
    const underWay: Promise<void>[] = [];
    let size = 0;
    try {
      for await (const lines of groups) {
        size += sizeOf({ lines }, question);
        const answers = this.answerLines(lines, question, size, signal);
        const written = Promise.all([answers, underWay.at(-1)]).then(([text]) => write(text));
        // Its failure is met when its turn comes, and must not count as unhandled before then.
        written.catch(() => {});
        if (underWay.push(written) > this.#settings.workers) await underWay.shift();
      }
    } finally {
      await underWay.at(-1);
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.readers.close(), this.analysts.close()]);
  }

  /**
   * NDJSON answers. `size` is that of the batch so far. When lines kill their analyst, each is tried alone, so that only
   * the one at fault gets an error.
   */
  async answerLines(lines: NumberedLine[], question: Question, size: number, signal?: AbortSignal): Promise<string> {
    try {
      const answers = (await this.#run({ lines }, question, size, signal)) as string;
      for (const [, code] of answers.matchAll(ABSTAINING_LINE)) this.onAbstention(code);
      return answers;
    } catch (error) {
      if (!(error instanceof PapersiftError && error.code === 'too_large')) throw error;
      if (lines.length === 1) return `${JSON.stringify({ line: lines[0].line, error: toFailure(error) })}\n`;
      let answers = '';
      for (const line of lines) answers += await this.answerLines([line], question, size, signal);
      return answers;
    }
  }

  async #run(
    work: Work,
    question: Question | null,
    size: number,
    signal?: AbortSignal,
  ): Promise<ReturnType<typeof doWork>> {
    if (size <= INLINE_CHARACTERS) return doWork(work, question);
    const shared = new Map<string, Version>();
    const byKey =
      question &&
      mapModels(question, (version) => {
        const key = `${versionName(version)} ${version.digest}`;
        shared.set(key, version);
        return key;
      });
    return this.analysts.run({ work, question: byKey }, { shared, signal });
  }
}
