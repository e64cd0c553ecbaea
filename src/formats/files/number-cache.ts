const SLOTS = 64;

/** Makes one value for each number, when it is first asked for. Recent ones are found without the cost of a Map. */
export class NumberCache<Value> {
  private readonly all = new Map<number, Value>();
  private readonly recentKeys: number[] = new Array(SLOTS).fill(NaN);
  private readonly recentValues: (Value | null)[] = new Array(SLOTS).fill(null);

  constructor(private readonly make: (key: number) => Value) {}

  get(key: number): Value {
    const slot = Math.imul(key, 0x9e3779b1) >>> 26;
    if (this.recentKeys[slot] !== key) this.bringUp(key, slot);
    return this.recentValues[slot] as Value;
  }

  private bringUp(key: number, slot: number): void {
    const value = this.all.get(key) ?? this.make(key);
    this.all.set(key, value);
    this.recentKeys[slot] = key;
    this.recentValues[slot] = value;
  }
}
