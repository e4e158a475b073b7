/** The modules of `assembly/`, in base 64. The build writes them into JavaScript, so that bundlers need no help. */
export declare const WASM_CODE: Record<"turn" | "turn64" | "vectors" | "sharedVectors" | "lockstep", string>;
