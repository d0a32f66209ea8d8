import { quote } from "../../shell/quote.ts";
import { buildAndRun, type Driver } from "../driver.ts";
import type { Toolkit } from "../toolkit.ts";
import { asProgram, isProgram } from "./statements.ts";
import TRUST from "./guest/Trust.java" with { type: "text" };

const java: Driver = {
  files: {},
  command(request) {
    const name = isProgram(request.code)
      ? (request.code.match(/^public (?:final )?class (\w+)/m) ?? request.code.match(/^(?:final )?class (\w+)/m))![1]
      : "Snippet";
    const main = [request.code.match(/^package ([\w.]+);/m)?.[1], name].filter(Boolean).join(".");
    return buildAndRun(
      request,
      "javac",
      [
        `mkdir "$program.d" && printf '%s\\n' ${
          quote(asProgram(request.code, request.ownModules))
        } > "$program.d/${name}.java"`,
        // Another module of the repository may not have been built.
        `for package in ${request.ownModules.map((name) => quote(name.replaceAll(".", "/"))).join(" ")}; do
          compgen -G "\${KIBBLE_CLASSPATH%%:*}/$package/*.class" > /dev/null ||
            sed -i "1s| import \${package//\\//.}[.][*];||" "$program.d/${name}.java"
        done`,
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
      `cp -r target/classes/. ${quote(project)}/classes`,
      `export KIBBLE_CLASSPATH=${quote(project)}/classes:$(cat ${quote(project)}/jars)`,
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
