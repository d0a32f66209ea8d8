import { quote } from "../../shell/quote.ts";
import { runScript } from "../driver.ts";
import type { Toolkit } from "../toolkit.ts";
import RUN from "./guest/run.php" with { type: "text" };

export const toolkit: Toolkit = {
  drivers: {
    php: {
      files: { "run.php": RUN },
      command: (request) => runScript(request, "php", "run.php"),
      provide: ({ checkout, project }) =>
        `export KIBBLE_PHP_PROJECT=${quote(project)} KIBBLE_PHP_CHECKOUT=${quote(checkout)}`,
    },
  },
  environment: ["export COMPOSER_ALLOW_SUPERUSER=1"],
};
