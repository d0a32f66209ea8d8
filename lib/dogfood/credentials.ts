import { z } from "zod";
import { FORMAT, readStored, version } from "./stored.ts";

const schema = z.strictObject({
  version: version.default(FORMAT),
  users: z.record(z.string(), z.strictObject({ email: z.string(), password: z.string() })).default({}),
  env: z.record(z.string(), z.string()).default({}),
});

export type Credentials = z.infer<typeof schema>;
export type User = Credentials["users"][string];

export const OWNER_ONLY = 0o600;

/** An editor may have saved the file with a wider mode, so reading it narrows it again. */
export function readCredentials(path: string): Credentials {
  const credentials = readStored(path, schema);
  if (credentials && Deno.build.os !== "windows" && Deno.statSync(path).mode! & 0o077) Deno.chmodSync(path, OWNER_ONLY);
  return credentials ?? schema.parse({});
}
