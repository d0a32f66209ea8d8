import type { LanguageName } from "../plan/languages/language.ts";
import type { Driver } from "./snippet_driver.ts";
import { go } from "./snippet_go.ts";
import { javascript, typescript } from "./snippet_node.ts";
import { python } from "./snippet_python.ts";
import { rust } from "./snippet_rust.ts";

export const DRIVERS: Readonly<Record<LanguageName, Driver>> = { python, javascript, typescript, go, rust };
