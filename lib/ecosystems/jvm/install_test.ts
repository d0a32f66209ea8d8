import { deepEqual } from "node:assert/strict";
import { addsAs } from "./install.ts";

const added = (text) => addsAs({ lines: text.split("\n") }).map(({ text, row }) => `${row} ${text.split("=")[1]}`);
const entry = (more) =>
  `<dependency>\n<groupId>org.acme</groupId>\n<artifactId>tally</artifactId>\n${more}\n</dependency>`;

Deno.test("a declared dependency becomes the coordinates to fetch", () => {
  for (
    const [text, expected] of [
      [entry("<version>1.2.0-rc1</version>"), ["3 org.acme:tally:1.2.0-rc1"]],
      [entry("<version>${tally.version}</version>"), ["3 org.acme:tally:RELEASE"]],
      [entry("<version>2.x.y</version>"), ["3 org.acme:tally:RELEASE"]],
      [entry(""), ["0 org.acme:tally:RELEASE"]],
      ['dependencies {\n  testImplementation("org.acme:tally:1.2")\n}', ["1 org.acme:tally:1.2"]],
      ["implementation 'org.acme:tally:$version; rm -r'", ["0 org.acme:tally:RELEASE"]],
      [entry("<version>2-SNAPSHOT</version>"), []],
      [`<!-- ${entry("")} -->`, []],
      [entry("<type>pom</type>"), []],
      [`<repository></repository>${entry("")}`, []],
      [entry("").replace("org.acme", "a; b"), []],
    ]
  ) deepEqual([text, added(text)], [text, expected]);
});
