/** 32-bit FNV-1a, which can go on from the hash of an earlier text. Stored data holds these, so it never changes. */
export function hashOf(text: string, earlier = 0x811c9dc5): number {
  let hash = earlier;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash | 0;
}
