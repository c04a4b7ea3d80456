// The loops that gain from vector instructions, in AssemblyScript. Arrays are addresses in the module's memory. Only
// instructions that round alike on every processor are used. Each has a plain twin in src/core/.
export { labelItems } from './crf.as';
export { addScaled, multiply } from './floats.as';
export { dotRows, nearestSigns } from './nearest.as';
export { addRows } from './network.as';
export { addTerms, countTerms, placeTables, takeCounts } from './terms.as';
export { addLeaves, addTrees } from './trees.as';
export { scanWords } from './words.as';
