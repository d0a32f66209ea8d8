/** The project that is measured: a Go program with two subcommands, and its manual. */

const INSTALL = "go install example.com/tally@latest";

const SOURCES = {
  "go.mod": "module example.com/tally\n\ngo 1.21\n",
  "main.go": `package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
)

const usage = \`Usage: tally <command>

Commands:
  count  Count the words that match
  show   Print the words

Options:
  --version  Print the version
\`

func main() {
	if len(os.Args) < 2 || os.Args[1] == "--help" {
		fmt.Print(usage)
		return
	}
	flags := flag.NewFlagSet("tally "+os.Args[1], flag.ExitOnError)
	switch os.Args[1] {
	case "--version":
		fmt.Println("tally 1.0.0")
	case "count":
		pattern := flags.String("match", "", "the text to look for")
		flags.Parse(os.Args[2:])
		fmt.Println(strings.Count(fmt.Sprint(flags.Args()), *pattern))
	case "show":
		format := flags.String("format", "%v", "as for printf")
		flags.Parse(os.Args[2:])
		fmt.Printf(*format+"\\n", flags.Args())
	default:
		fmt.Fprintf(os.Stderr, "unknown command %q\\n", os.Args[1])
		os.Exit(2)
	}
}
`,
};

export function exampleLines(count: number): string[] {
  return Array.from(
    { length: count },
    (_, index) => index % 2 === 0 ? `tally count --match o one two ${index}` : `tally show --format '%q' one ${index}`,
  );
}

/** A page with `count` example lines, two to a section. */
export function page(title: string, count: number): string {
  const sections = [...Map.groupBy(exampleLines(count), (_, index) => Math.floor(index / 2))].map(([index, lines]) =>
    `## Step ${index + 1}\n\nPass \`--match\` to count only some of the words.\n\n\`\`\`sh\n${
      lines.join("\n")
    }\n\`\`\`\n`
  );
  return [`# ${title}\n`, ...sections].join("\n");
}

/** The sources, a README with the install, and pages under docs/ to make up `documents`. `ending` is one more line in each page. */
export function project(documents: number, lines: number, ending?: string): Record<string, string> {
  const coda = ending ? `\n\`\`\`sh\n${ending}\n\`\`\`\n` : "";
  const pages = Array.from(
    { length: documents - 1 },
    (_, index) => [`docs/page${index}.md`, page(`Page ${index}`, lines) + coda],
  );
  const readme = page("tally", lines).replace("\n", `\n\n## Install\n\n\`\`\`sh\n${INSTALL}\n\`\`\`\n`);
  return { ...SOURCES, "README.md": readme, ...Object.fromEntries(pages) };
}
