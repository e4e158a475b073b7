/** Remembers what was made for the last few keys. */
export class Recent<Value> {
  /** The most recently used last. */
  private readonly kept = new Map<string, Value>();

  constructor(private readonly most: number) {}

  of(key: string, make: () => Value): Value {
    const { kept } = this;
    const value = kept.get(key) ?? make();
    kept.delete(key);
    kept.set(key, value);
    if (kept.size > this.most) kept.delete([...kept.keys()][0]);
    return value;
  }
}
