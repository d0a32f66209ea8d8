import { deepStrictEqual } from "node:assert";
import { checkReferences } from "../../lib/references/mod.ts";
import { type Around, planReadme } from "./plan.ts";

/** The line and detail of each fault that is found in a README without running it. */
export async function detailsIn(readme: string, around?: Around): Promise<string[]> {
  return (await checkReferences(await planReadme(readme, around), [])).flatMap(({ findings = [] }) => findings)
    .map(({ line, detail }) => `${line} ${detail}`);
}

/** Tests that each README has its one finding, and that each near miss has none. */
export function testReferences(
  name: string,
  around: Around,
  { finds, leaves }: { finds: readonly (readonly [string, string])[]; leaves: readonly string[] },
): void {
  const results = (readmes: readonly string[]) =>
    Promise.all(readmes.map(async (readme) => [readme, ...await detailsIn(readme, around)]));
  Deno.test(`${name}: found`, async () => deepStrictEqual(await results(finds.map(([readme]) => readme)), finds));
  Deno.test(`${name}: near misses`, async () => deepStrictEqual(await results(leaves), leaves.map((one) => [one])));
}
