import { skipMarker } from "../markers/marker.ts";
import { dedent, trimBlankLines } from "../source.ts";
import type { Directive, Handler, Host } from "./directive.ts";

export function code(language: (directive: Directive, host: Host) => string | undefined): Handler {
  return (directive, host) => {
    const { name, options, body } = directive;
    const unfilled = options.has("substitutions") && body.lines.some((text) => /\|\w+\||\{\{/.test(text));
    const skip = unfilled
      ? ":substitutions:"
      : options.has("skipif")
      ? ":skipif:"
      : options.get("options")?.includes("+SKIP") && ":options: +SKIP";
    const setUp = /^(?:doctest|testcode)$/.test(name) && host.reading.defaults.setUp;
    host.reading.out.code(dedent(trimBlankLines(body)), {
      language: (language(directive, host) || host.reading.defaults.language).toLowerCase(),
      form: "fenced",
      title: options.has("caption") ? captionOf(directive, host) : undefined,
      markers: [skipMarker(skip), { directives: name === "testoutput" ? { output: true } : setUp ? { setUp } : {} }],
    });
  };
}

function captionOf({ options, place }: Directive, host: Host): string {
  return host.inlineOf(options.get("caption")!, place.line).text.replaceAll("`", "");
}

export const namedCode: Handler = code(({ argument, options }) => argument.split(" ")[0] || options.get("language"));
