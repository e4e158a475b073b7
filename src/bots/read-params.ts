/** Notices which parameters a module reads, so that a mistyped one does not pass unseen. */

import type { Params } from "../agents/declaration.js";

export class ReadParams {
  private readonly keys: string[];

  /** `flags` has a cell for each parameter, which the threads of a pool share. */
  constructor(
    params: Params,
    private readonly flags: Int32Array,
  ) {
    this.keys = Object.keys(params);
  }

  get read(): string[] {
    return this.keys.filter((_, at) => this.flags[at]);
  }

  /** A copy to give to the module. Once all have been read, it is a plain one. */
  copyOf(params: Params): Params {
    const copy: Record<string, unknown> = { ...params };
    for (const [at, key] of this.keys.entries()) {
      if (this.flags[at] || !Object.hasOwn(params, key)) continue;
      const settle = (value: unknown): unknown => {
        Reflect.defineProperty(copy, key, { value, writable: true });
        return value;
      };
      const get = (): unknown => {
        this.flags[at] = 1;
        return settle(params[key]);
      };
      Object.defineProperty(copy, key, { get, set: settle });
    }
    return copy as Params;
  }
}
