import { existsSync } from 'node:fs';
import { PapersiftError } from '../../core/paper/errors.js';
import { CorpusStore, type CorpusSummary } from '../store/corpora.js';
import { Database, databasePath } from '../store/database.js';
import { LATEST_FORMAT } from '../store/migrate.js';
import { ModelStore } from '../store/models.js';
import { Reviewer } from './reviewer.js';
import type { PapersQuery, ReviewAnswer } from './schemas.js';

interface OpenCorpora {
  database: Database;
  corpora: CorpusStore;
  reviewer: Reviewer;
}

/** A data folder's corpora, for a program that must neither create nor migrate the database. It opens on first use. */
export class ReadOnlyCorpora {
  readonly #path: string;
  #opened: OpenCorpora | undefined;

  constructor(dataDir: string) {
    this.#path = databasePath(dataDir);
  }

  list(): CorpusSummary[] {
    return this.#open().corpora.list();
  }

  search(corpus: string, query: PapersQuery): Promise<ReviewAnswer<'papers'>> {
    return this.#open().reviewer.ask('papers', corpus, query);
  }

  async close(): Promise<void> {
    await this.#opened?.reviewer.close();
    this.#opened?.database.close();
  }

  #open(): OpenCorpora {
    if (this.#opened) return this.#opened;
    if (!existsSync(this.#path))
      throw new PapersiftError(
        'not_found',
        `There are no corpora, since ${this.#path} does not exist. Make one with "papersift import", or name another data folder.`,
      );
    const database = Database.read(this.#path);
    if (database.format < LATEST_FORMAT) {
      database.close();
      throw new PapersiftError(
        'conflict',
        `${this.#path} was written by an earlier release. Run "papersift models" once, which upgrades it.`,
      );
    }
    const corpora = new CorpusStore(database);
    this.#opened = {
      database,
      corpora,
      reviewer: new Reviewer(this.#path, { corpora, models: new ModelStore(database) }),
    };
    return this.#opened;
  }
}
