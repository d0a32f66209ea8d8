/** Registries ignore case, and most of them the difference between `-`, `_` and `.`. */
export function packageKey(name: string): string {
  return name.toLowerCase().replace(/[_.]/g, "-");
}
