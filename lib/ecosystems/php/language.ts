import { captures, type Language } from "../language.ts";

export const php: Language = {
  name: "php",
  labels: ["php"],
  toolchain: "php",
  extension: /\.php$/,
  imports: (code) => captures(code, /(?<![\w\\])\\?([A-Z]\w*)\\[A-Z{]/g),
  ownModules: ({ manifests, read }) =>
    manifests.filter(({ toolchain }) => toolchain === "php").flatMap(({ path }) =>
      captures(read(path) ?? "", /"([A-Z]\w*)\\\\[\w\\]*"\s*:/g)
    ),
  endless: /\bwhile ?\(true\)/,
};
