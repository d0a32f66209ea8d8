import { quote } from "../../shell/quote.ts";
import { runScript } from "../driver.ts";
import type { Toolkit } from "../toolkit.ts";
import { packPhp } from "./pack.ts";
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
  pack: packPhp,
  // The image bars Debian's PHP packages, and Composer is one of them.
  imageRepairs: ["rm -f /etc/apt/preferences.d/no-debian-php || :"],
  environment: ["export COMPOSER_ALLOW_SUPERUSER=1"],
};
