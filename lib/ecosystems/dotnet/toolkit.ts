import { quote } from "../../shell/quote.ts";
import { buildAndRun, type Driver } from "../driver.ts";
import type { Toolkit } from "../toolkit.ts";
import PROVIDE from "./guest/provide.sh" with { type: "text" };
import { packDotnet } from "./pack.ts";

/** A snippet is built as the program of the reader's project, which depends on the library. */
const csharp: Driver = {
  files: {},
  command: (request) =>
    buildAndRun(
      request,
      "dotnet",
      [
        `cd "\${KIBBLE_DOTNET_PROJECT:?no project was made for it}" && printf '%s\\n' ${
          quote(request.code)
        } > Program.cs`,
        `dotnet build --no-restore --no-dependencies --disable-build-servers -v:q -clp:ErrorsOnly`,
        `printf '#!/bin/sh\\nexec dotnet "%s"\\n' "$PWD"/bin/Debug/*/"$(basename *.csproj .csproj).dll" > "$program"`,
        `chmod +x "$program"`,
      ].join(" && "),
    ),
  provide: ({ project, checkout, installed, name, ownModules }) =>
    [
      `bash -c ${quote(PROVIDE)} provide ${
        [project, installed || !name ? "" : checkout, ...ownModules].map(quote).join(" ")
      }`,
      `export KIBBLE_DOTNET_PROJECT=${quote(project)}`,
    ].join("\n"),
};

export const toolkit: Toolkit = {
  drivers: { csharp },
  pack: packDotnet,
  buildLine: ({ name }) => ({ text: `dotnet tool install --global ${quote(name!)}`, byName: true }),
  newProject: { dotnet: "dotnet new console --no-restore --name Reader --output ." },
  userFolders: [".dotnet/tools"],
  // The image has one runtime, and a reader would have the one that a program asks for.
  environment: ["export DOTNET_ROLL_FORWARD=Major DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1"],
  offline: { NuGetAudit: "false" },
};
