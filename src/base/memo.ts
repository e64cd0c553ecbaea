interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** The value under a key, which is made if it is not there yet. */
export function entryOf<Key, Value>(store: Store<Key, Value>, key: Key, make: (key: Key) => NoInfer<Value>): Value {
  let value = store.get(key);
  if (value === undefined) {
    value = make(key);
    store.set(key, value);
  }
  return value;
}

/** Makes a value once for each key. */
export function perKey<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => entryOf(made, key, make);
}

/** Makes a value once for each object, and keeps it for as long as the object lives. */
export function perObject<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new WeakMap<Key, Value>();
  return (key) => entryOf(made, key, make);
}
