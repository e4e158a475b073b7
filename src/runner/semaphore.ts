/** Lends out a fixed set of things, one borrower each, first come first served. */
export class Semaphore<T> {
  private readonly free: T[];
  private readonly waiting: ((permit: T) => void)[] = [];

  constructor(all: readonly T[]) {
    this.free = [...all];
  }

  async with<R>(use: (permit: T) => Promise<R>): Promise<R> {
    const permit =
      this.free.length > 0 ? (this.free.pop() as T) : await new Promise<T>((lend) => this.waiting.push(lend));
    try {
      return await use(permit);
    } finally {
      const next = this.waiting.shift();
      if (next) next(permit);
      else this.free.push(permit);
    }
  }
}
