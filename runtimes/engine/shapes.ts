/** What the engines' own clients write. Many runs read none of it, so this file, and zod with it, is loaded late. */
import { z } from "zod";

export const DockerConfig = z.object({ currentContext: z.string().nullish() });
export const Context = z.object({
  Endpoints: z.object({ docker: z.object({ Host: z.string(), SkipTLSVerify: z.boolean().nullish() }) }),
});
const Place = z.object({ Path: z.string() }).nullish();
export const Machines = z.array(z.object({ ConnectionInfo: z.object({ PodmanSocket: Place, PodmanPipe: Place }) }));
export const Connections = z.array(
  z.object({ Name: z.string(), URI: z.string(), Identity: z.string().nullish(), Default: z.boolean().nullish() }),
);

export const AuthFile = z.object({
  auths: z.record(z.string(), z.object({ auth: z.string().nullish(), identitytoken: z.string().nullish() })).nullish(),
  credHelpers: z.record(z.string(), z.string()).nullish(),
  credsStore: z.string().nullish(),
});
