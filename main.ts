import { main } from "./lib/cli/mod.ts";

// A company's proxy is trusted through the system's certificates, which Deno reads only when told to.
if (!Deno.env.has("DENO_TLS_CA_STORE")) Deno.env.set("DENO_TLS_CA_STORE", "mozilla,system");

Deno.exit(await main(Deno.args));
