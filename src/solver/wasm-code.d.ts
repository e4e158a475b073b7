/** The modules of `assembly/`, compiled. The build writes them into JavaScript, so that bundlers need no help. */
export declare const WASM_CODE: Record<
  "turn" | "turn64" | "vectors" | "sharedVectors" | "lockstep",
  Uint8Array<ArrayBuffer>
>;
