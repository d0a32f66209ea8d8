import { quote } from "../../shell/quote.ts";
import { buildAndRun, type Driver } from "../driver.ts";
import { isWithin } from "../language.ts";
import type { Toolkit } from "../toolkit.ts";
import { asProgram, isProgram } from "./statements.ts";
import PROVIDE from "./guest/provide.sh" with { type: "text" };
import TRUST from "./guest/Trust.java" with { type: "text" };

const DEPENDENCY =
  /<groupId>([\w.-]+)<\/groupId>\s*<artifactId>([\w.-]+)<|\bimplementation ?\(?["']([\w.-]+):([\w.-]+)/g;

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
  provide: ({ checkout, project, wanted, blocks, ownModules, allowsRelease }) =>
    !wanted ? "" : [
      `bash -c ${quote(PROVIDE)} provide ${
        [checkout, project, publishedIn(allowsRelease ? blocks : [], ownModules)].map(quote).join(" ")
      }`,
      `export KIBBLE_CLASSPATH=${quote(project)}/classes:$(cat ${quote(project)}/jars)`,
      'export CLASSPATH=".:$KIBBLE_CLASSPATH"',
    ].join("\n"),
};

/** The project's own `<dependency>` or `implementation` line, as `group:artifact`. */
function publishedIn(blocks: readonly string[], packages: readonly string[]): string {
  const named = [...blocks.join("\n").matchAll(DEPENDENCY)].map((match) => match.slice(1).filter(Boolean));
  return named.find(([group]) => packages.some((name) => isWithin(name, [group])))?.join(":") ?? "";
}

export const toolkit: Toolkit = {
  drivers: { java },
  imageRepairs: [
    `[ -z "$SSL_CERT_FILE" ] || ! type -P javac >/dev/null || (cd /tmp; printf %s ${
      quote(TRUST)
    } > Trust.java; java Trust.java "$SSL_CERT_FILE"; rm Trust.java)`,
  ],
};
