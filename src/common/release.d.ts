// The build writes this module.

/** Our own version. */
export declare const RELEASE: string;
/** A hash of the code that fills the solver's tables. A stored table from other code is not used. */
export declare const TABLE_CODE: string;
