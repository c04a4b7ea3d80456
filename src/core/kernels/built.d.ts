declare module '#kernels' {
  /** The WebAssembly of kernels/, in base64. */
  const binary: string;
  export default binary;
}

// TypeScript declares these only in its DOM library.
declare namespace WebAssembly {
  class Module {
    constructor(bytes: Uint8Array);
  }
  class Memory {
    constructor(pages: { initial: number });
    readonly buffer: ArrayBuffer;
  }
  class Instance {
    constructor(module: Module, imports: object);
    readonly exports: unknown;
  }
}
