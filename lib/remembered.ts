/** Works a fact out once for each object, or for each key. Values are immutable, so it cannot go stale. */
export function remembered<Subject extends object, Fact>(
  find: (subject: Subject) => Fact,
  keyOf: (subject: Subject) => object = (subject) => subject,
): (subject: Subject) => Fact {
  const facts = new WeakMap<object, Fact>();
  return (subject) => {
    const key = keyOf(subject);
    if (!facts.has(key)) facts.set(key, find(subject));
    return facts.get(key)!;
  };
}
