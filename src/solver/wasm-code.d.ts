/** The modules of `assembly/`, in base 64, as the build writes them. Each is an export, so a bundle has only those it uses. */
export const TURN: string;
export const TURN_64: string;
export const VECTORS: string;
export const SHARED_VECTORS: string;
export const LOCKSTEP: string;
