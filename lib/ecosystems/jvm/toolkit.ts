import { quote } from "../../shell/quote.ts";
import { buildAndRun, type Driver } from "../driver.ts";
import type { Toolkit } from "../toolkit.ts";
import TRUST from "./guest/Trust.java" with { type: "text" };

const java: Driver = {
  files: {},
  command(request) {
    const name = request.code.match(/^public (?:final )?class (\w+)/m)?.[1] ??
      request.code.match(/^(?:final )?class (\w+)/m)?.[1];
    const main = [request.code.match(/^package ([\w.]+);/m)?.[1], name].filter(Boolean).join(".");
    return buildAndRun(
      request,
      "javac",
      [
        `mkdir "$program.d" && printf '%s\\n' ${quote(request.code)} > "$program.d/${name}.java"`,
        `javac -cp "$KIBBLE_CLASSPATH" -d "$program.d" "$program.d/${name}.java"`,
        // A later `java Main` line finds the class, as it would after the reader had compiled it.
        `cp -r "$program.d"/* "\${KIBBLE_CLASSPATH%%:*}"`,
        `printf '#!/bin/sh\\nexec java -cp "$0.d:$KIBBLE_CLASSPATH" ${main}\\n' > "$program" && chmod +x "$program"`,
      ].join(" && "),
    );
  },
  provide: ({ checkout, project, wanted }) =>
    !wanted ? "" : [
      `cd ${quote(checkout)}; mkdir -p ${quote(project)}/classes; : > ${quote(project)}/jars`,
      `[ -z "$KIBBLE_OFFLINE" ] && [ -f pom.xml ] && mvn -B -q compile dependency:build-classpath -Dmdep.outputFile=${
        quote(project)
      }/jars ||`,
      // A library with no dependencies needs no build tool.
      `  find src/main/java -name '*.java' ! -name module-info.java -exec javac -nowarn -encoding UTF-8 -d ${
        quote(project)
      }/classes {} +`,
      `export KIBBLE_CLASSPATH=${quote(project)}/classes:${quote(checkout)}/target/classes:$(cat ${
        quote(project)
      }/jars)`,
      'export CLASSPATH=".:$KIBBLE_CLASSPATH"',
    ].join("\n"),
};

export const toolkit: Toolkit = {
  drivers: { java },
  imageRepairs: [
    `[ -z "$SSL_CERT_FILE" ] || ! type -P javac >/dev/null || (cd /tmp; printf %s ${
      quote(TRUST)
    } > Trust.java; java Trust.java "$SSL_CERT_FILE"; rm Trust.java)`,
  ],
};
