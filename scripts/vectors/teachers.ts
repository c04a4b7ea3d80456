// Runs the pretrained sentence encoders through teach.py. Their vectors are cached in build/vectors, so a run can
// resume.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import type { Matrix } from '#src/core/features/matrix.js';
import { packagePath } from '#src/runtime/package-files.js';
import { writeRecords } from '../command.js';

export const TEACHERS = {
  english: 'sentence-transformers/all-MiniLM-L6-v2',
  multilingual: 'sentence-transformers/paraphrase-multilingual-mpnet-base-v2',
};

const FOLDER = packagePath('build/vectors');

/** The teacher's unit vector for each text. A number in `texts` stands for one of the teacher's subwords. */
export function askTeacher(teacher: string, step: string, texts: readonly (string | number)[]): Matrix {
  mkdirSync(FOLDER, { recursive: true });
  const [textsPath, vectorsPath] = [writeRecords(`${FOLDER}/${step}.jsonl`, texts), `${FOLDER}/${step}.f32`];
  const args = [packagePath('scripts/vectors/teach.py'), teacher, textsPath, vectorsPath];
  execFileSync(process.env.PYTHON ?? 'python3', args, { stdio: 'inherit' });
  const values = new Float32Array(new Uint8Array(readFileSync(vectorsPath)).buffer);
  return { values, rows: texts.length, width: values.length / texts.length };
}

/** A teacher's subwords, each with its log-probability. */
export function listTeacherSubwords(teacher: string): [spelling: string, logProbability: number][] {
  askTeacher(teacher, 'tokenizer', []);
  return JSON.parse(readFileSync(`${FOLDER}/tokenizer.f32.json`, 'utf8')).model.vocab;
}
