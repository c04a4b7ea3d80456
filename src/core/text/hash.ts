/** 32-bit FNV-1a. Pass an earlier hash to continue from it. Stored data holds these hashes, so never change this. */
export function fnv1aHash(text: string, earlier = 0x811c9dc5): number {
  let hash = earlier;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash | 0;
}
