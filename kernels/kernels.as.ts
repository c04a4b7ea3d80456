// The loops that gain from SIMD instructions, in AssemblyScript. Arrays are passed as addresses in the module's memory.
// Only instructions that round the same way on every processor are used. Each kernel has a plain TypeScript equivalent
// in src/core/.
export { labelItems } from './crf.as';
export { addScaled, multiply } from './floats.as';
export { dotRows, nearestSigns } from './nearest.as';
export { addRows } from './network.as';
export { addTerms, countTerms, placeTables, takeCounts } from './terms.as';
export { addLeaves, addTrees } from './trees.as';
export { scanWords } from './words.as';
