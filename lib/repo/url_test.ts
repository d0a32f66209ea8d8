import assert from "node:assert/strict";
import * as fc from "fast-check";
import { canonicalUrl } from "./url.ts";

Deno.test("canonicalUrl: every spelling of one repository", () => {
  for (
    const url of [
      "https://github.com/Acme/Tally",
      "http://www.github.com/acme/tally.git/",
      "https://user:p@ss@github.com/acme/tally.git",
      "git@github.com:acme/tally.git",
      "ssh://git@ssh.github.com:443/acme/tally",
      "git+ssh://git@github.com:acme/tally.git#v1",
      "git+https://github.com/acme/tally.git@feature/x#egg=tally",
      "git://github.com/acme/tally",
      "github:acme/tally#main",
      "github.com/acme/tally/cmd/tally@latest",
      "https://github.com/acme/tally/tree/main/cli?tab=readme",
    ]
  ) assert.equal(canonicalUrl(url), "github.com/acme/tally", url);
});

Deno.test("canonicalUrl: other hosts keep their groups", () => {
  assert.equal(canonicalUrl("https://gitlab.com/a/b/tally/-/tree/main"), "gitlab.com/a/b/tally");
  assert.equal(canonicalUrl("https://git.example.com:8443/tally.git"), "git.example.com/tally");
  assert.equal(canonicalUrl("https://github.com/acme/acme.github.io"), "github.com/acme/acme.github.io");
});

Deno.test("canonicalUrl: what names no repository", () => {
  const urls = [
    "",
    "tally",
    "../tally",
    "/srv/a/b.git",
    "file:///a/b",
    "C:/a/b",
    "acme/tally",
    "https://github.com/acme",
  ];
  for (const url of [...urls, "https://github.com/<you>/tally"]) assert.equal(canonicalUrl(url), undefined, url);
});

Deno.test("canonicalUrl: never keeps credentials", async () => {
  await fc.assert(
    fc.property(fc.stringMatching(/^[\w:@%!.-]+$/), (secret) => {
      assert.equal(canonicalUrl(`https://${secret}@example.com/a/b.git`), "example.com/a/b");
    }),
    { seed: 1 },
  );
});
