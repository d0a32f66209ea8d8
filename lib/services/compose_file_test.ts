import { deepEqual } from "node:assert/strict";
import * as fc from "fast-check";
import { runProgram } from "../../tests/support/kibble.ts";
import { makeFolder } from "../../tests/support/repo.ts";
import { readCompose } from "./compose_file.ts";
import { interpolate } from "./interpolate.ts";

const FILES = {
  "compose.yaml": `
x-common: &common
  restart: always
  environment: { LEVEL: 3, ON: "\${ON:-yes}", PASSED: }
services:
  web:
    <<: *common
    build: { context: ./web, args: [A=1] }
    command: sh -c "echo 'a b' $$HOME" 'c d'
    ports: [8000, "127.0.0.1:\${PORT-80}:8080/tcp", { target: 90, published: "9090" }]
    volumes: [./src:/app:ro, data:/data, /cache]
    depends_on: { db: { condition: service_completed_successfully } }
  db:
    image: postgres:\${TAG:-\${OTHER:-17}}\${PASSED:+-alpine}
    environment: [A=b=c]
volumes: { data: }
`,
  "more.yaml": "services: { db: { environment: [B=2], command: [postgres, -N, '5'] } }",
};

Deno.test("a Compose file reads as Compose itself reads it", async () => {
  const cwd = makeFolder(FILES);
  const env = { PASSED: "through", PORT: "81" };
  const words = ["docker-compose", "-f", "compose.yaml", "-f", "more.yaml", "config", "--format", "json"];
  const { services } = JSON.parse((await runProgram(words, { cwd, env })).stdout.replaceAll("$$", "$"));
  const file = readCompose(Object.values(FILES), cwd, env);
  deepEqual(file.namesFor([]).sort(), Object.keys(services));
  for (const [name, real] of Object.entries(services)) {
    const { image, command, env, ports, mounts, needs, recipe } = file.service(name);
    deepEqual([recipe?.context ?? image, command, env], [
      real.build?.context ?? real.image,
      real.command,
      real.environment,
    ]);
    deepEqual(
      ports,
      (real.ports ?? []).map(({ target, published = target }) => ({ published: Number(published), target })),
    );
    deepEqual(mounts, (real.volumes ?? []).flatMap(({ source, target }) => source ? { source, target } : []));
    deepEqual(needs.map(({ name }) => name), Object.keys(real.depends_on ?? {}));
  }
});

Deno.test("interpolation gives back any escaped text, and never reads a value again", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."${}:-?aA ") }), (text) => {
      deepEqual(interpolate(text.replaceAll("$", () => "$$"), { a: "1" }), text);
      deepEqual(interpolate("${A}", { A: text, a: "1" }), text);
    }),
    { seed: 1 },
  );
});
