import { quote } from "../../shell/quote.ts";
import { runScript } from "../driver.ts";
import type { Toolkit } from "../toolkit.ts";
import { packRuby } from "./pack.ts";
import { asScript } from "./session.ts";
import RESULTS from "./guest/results.rb" with { type: "text" };
import RUN from "./guest/run.rb" with { type: "text" };

export const toolkit: Toolkit = {
  drivers: {
    ruby: {
      files: { "run.rb": RUN, "results.rb": RESULTS },
      command: (request) =>
        runScript(
          { ...request, code: asScript(request.code), prelude: request.prelude.map(asScript) },
          "ruby",
          "run.rb",
        ),
      programs: /^ruby$/,
      provide: ({ checkout, name = "" }) =>
        `gem list -i -e ${quote(name)} >/dev/null || export RUBYLIB=${quote(`${checkout}/lib`)}`,
    },
  },
  pack: packRuby,
  taskFiles: { rake: /^rakefile/i },
  offline: { BUNDLE_RETRY: "0" },
  buildLine: ({ folder }) => ({
    text: `cd ${quote(folder || ".")} && gem build -o /tmp/checkout.gem *.gemspec && gem install /tmp/checkout.gem`,
  }),
  releaseQuery: (gem) => `gem list --remote --exact ${quote(gem)}`,
  environment: ["export BUNDLE_SILENCE_ROOT_WARNING=1"],
  newProject: { bundle: "bundle init" },
};
