/** Lends out a set of things, one borrower each, first come first served. */
export class Semaphore<T> {
  private readonly queue: ((permit: T) => void)[] = [];

  constructor(private readonly free: T[]) {}

  get waiting(): number {
    return this.queue.length;
  }

  add(permit: T): void {
    const next = this.queue.shift();
    if (next) next(permit);
    else this.free.push(permit);
  }

  async with<R>(use: (permit: T) => Promise<R>): Promise<R> {
    const permit =
      this.free.length > 0 ? (this.free.pop() as T) : await new Promise<T>((lend) => this.queue.push(lend));
    try {
      return await use(permit);
    } finally {
      this.add(permit);
    }
  }
}
