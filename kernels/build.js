// Compiles the kernels to WebAssembly, and embeds the binary in a JavaScript module, so that the core need not read a
// file.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';

const [source, target] = ['kernels/kernels.as.ts', 'dist/kernels.js'];
const sources = readdirSync('kernels').map((name) => readFileSync(`kernels/${name}`));
const stamp = `// Built from ${createHash('sha256').update(Buffer.concat(sources)).digest('hex')}\n`;

if (!existsSync(target) || !readFileSync(target, 'utf8').startsWith(stamp)) {
  const { default: compiler } = await import('assemblyscript/asc');
  let binary;
  const { error } = await compiler.main(
    [source, '-O3', '--enable', 'simd', '--runtime', 'stub', '--importMemory', '--outFile', 'kernels.wasm'],
    {
      stderr: process.stderr,
      writeFile: (_, bytes) => {
        binary = Buffer.from(bytes);
      },
    },
  );
  if (error) throw error;
  mkdirSync('dist', { recursive: true });
  writeFileSync(target, `${stamp}export default '${binary.toString('base64')}';\n`);
}
