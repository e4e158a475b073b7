import { createRequire } from "node:module";

/** Our own version. */
export const RELEASE: string = createRequire(import.meta.url)("../../package.json").version;
