import { quote } from "../../shell/quote.ts";
import { buildAndRun, type Driver } from "../driver.ts";
import type { Toolkit } from "../toolkit.ts";
import BUILD from "./guest/build.sh" with { type: "text" };
import { c } from "./language.ts";
import { asProgram } from "./statements.ts";

function driver(compiler: string, file: string): Driver {
  return {
    files: { "build.sh": BUILD },
    command(request) {
      const code = asProgram(request.code, request.ownModules, compiler === "c++");
      const source = quote(`${request.folder}/${file}`);
      const headers = c.imports(code).filter((name) => request.ownModules.includes(name)).map(quote).join(" ");
      const build = `bash ${quote(`${request.folder}/build.sh`)} ${compiler} ${source} "$program" ${headers}`;
      return buildAndRun(request, compiler, `printf '%s\\n' ${quote(code)} > ${source}; ${build}`);
    },
    provide: ({ tree }) => `export KIBBLE_C_TREE=${quote(tree)}`,
  };
}

export const toolkit: Toolkit = { drivers: { c: driver("cc", "snippet.c"), cpp: driver("c++", "snippet.cpp") } };
