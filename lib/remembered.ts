/** Works a fact out once for each object. Values are immutable, so it cannot go stale. */
export function remembered<Subject extends object, Fact>(find: (subject: Subject) => Fact): (subject: Subject) => Fact {
  const facts = new WeakMap<Subject, Fact>();
  return (subject) => {
    if (!facts.has(subject)) facts.set(subject, find(subject));
    return facts.get(subject)!;
  };
}
