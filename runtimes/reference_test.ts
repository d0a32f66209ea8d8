import assert from "node:assert/strict";
import { parseReference } from "./reference.ts";

const cases = {
  "debian": "docker.io/library/debian latest",
  "golang:1": "docker.io/library/golang 1",
  "python:3.14-slim": "docker.io/library/python 3.14-slim",
  "index.docker.io/node:24": "docker.io/library/node 24",
  "someone/tool": "docker.io/someone/tool latest",
  "localhost/tool": "localhost/tool latest",
  "example.com:5000/a/b:v1@sha256:0f": "example.com:5000/a/b sha256:0f",
};
for (const [name, expected] of Object.entries(cases)) {
  Deno.test(`reference: ${name}`, () => {
    const { repository, version } = parseReference(name);
    assert.equal(`${repository} ${version}`, expected);
  });
}

Deno.test("a name that could be a flag or another path is refused", () => {
  for (const name of ["", "--help", "a/../b", "a?b", "a b", "a:", "a".repeat(600)]) {
    assert.throws(() => parseReference(name), /not an image's name/);
  }
});
