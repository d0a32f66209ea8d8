// Runs compiled JavaScript snippets in one scope, and reports on each as lib/judge/snippets/report.ts describes.
const { createHook } = require("async_hooks"), fs = require("fs"), Module = require("module"), net = require("net");
const path = require("path"), util = require("util");

const STATE = process.argv[2];
const SERVING_MS = 1500, LINGERING_MS = 4000;
const { exit } = process, later = setTimeout;
const names = Object.create(null), guesses = new Set(), servers = new Map();
let current, count = 0;
process.argv = [process.argv[0], "snippet.js"];

const isOwn = (name) => current.request.ownModules.some((own) => name === own || name.startsWith(own + "/"));
const tagged = (error, facts) => Object.assign(error, { facts });

// What a snippet leaves running must not hold up the next one.
createHook({
  init(_id, type, _trigger, resource) {
    if (current && /^(?:Timeout|TCP|PIPE|UDP|PROCESS|FSEVENT|WORKER|MESSAGEPORT)/.test(type)) {
      current.held.push(resource);
    }
  },
}).enable();

const { listen } = net.Server.prototype;
net.Server.prototype.listen = function (...args) {
  for (const [server, run] of servers) if (run !== current && servers.delete(server)) server.close();
  servers.set(this, current);
  return listen.apply(this, args);
};

function loadFailure(error, specifier) {
  const missing = /Cannot find (?:module|package) '([^']+)'/.exec(error.message)?.[1];
  if (!missing && !/^ERR_(?:PACKAGE|UNKNOWN|UNSUPPORTED|NETWORK|INVALID_MODULE|IMPORT)/.test(error.code)) return error;
  const isRoot = current.request.ownModules.includes(specifier);
  const isOther = missing && !/^[./]/.test(missing) && !specifier.startsWith(missing);
  const isAbsent = missing && !/^[./]/.test(missing) && !isOther && isOwn(specifier) && !isInstalled(specifier);
  const subject = isOther ? missing : isAbsent ? packageOf(specifier) : specifier;
  error.message = error.message.replace(/ imported from .*|\nRequire stack:[^]*/, "");
  const needsBundler = error.code === "ERR_MODULE_NOT_FOUND" && !isRoot && !isOther && resolvesLoosely(specifier);
  return tagged(error, { kind: "module", subject, needsBundler, inside: Boolean(isOther || isRoot && !isAbsent) });
}

/** `require` completes a path as a bundler does, with an extension or an index file. */
function resolvesLoosely(specifier) {
  try {
    return Boolean(require.resolve(specifier, { paths: [process.cwd()] }));
  } catch {
    return false;
  }
}

const packageOf = (specifier) => /^(?:@[^/]+\/)?[^/]+/.exec(specifier)[0];
const isInstalled = (specifier) =>
  Module._nodeModulePaths(process.cwd()).some((folder) => fs.existsSync(path.join(folder, packageOf(specifier))));

/** Imports as Node does, and failing that as a bundler would. */
async function load(importer, required, specifier, wanted, line) {
  current.line = line;
  let space;
  try {
    space = await importer(specifier);
  } catch (error) {
    try {
      space = { default: required(specifier) };
    } catch {
      throw loadFailure(error, specifier);
    }
  }
  const all = { ...space };
  for (const name of wanted.filter((name) => !(name in space))) {
    if (name in Object(space.default)) all[name] = space.default[name];
    else {
      const error = new SyntaxError("'" + specifier + "' has no export named '" + name + "'");
      const offered = [...Object.keys(space), ...Object.keys(Object(space.default))].slice(0, 300);
      throw tagged(error, { kind: isOwn(specifier) ? "export" : "name", subject: name, offered, line });
    }
  }
  current.line = undefined;
  return all;
}

/** What a reader would import for a name that no snippet defines. */
function guess(name, required) {
  for (const own of current?.request.ownModules ?? []) {
    try {
      const space = required(own);
      const isNamesake = name.toLowerCase() === own.replace(/^@.*\/|\W/g, "");
      const value = Object.hasOwn(space, name) ? space[name] : isNamesake ? space.default ?? space : undefined;
      if (value !== undefined) return guesses.add(name), names[name] = value;
    } catch { /* A module that does not load offers no name. */ }
  }
  // As often, `path` is a variable of the reader's.
  const isPathModule = name === "path" && /\bpath\.(?:join|resolve|dirname)\(/.test(current?.request.code);
  if (isPathModule || /^(?:fs|os|util|assert|https?)$/.test(name)) names[name] = require(name);
}

function compare(actual, shown, expected, line, shownLine) {
  const plainly = (value) => util.inspect(value, { depth: 8, sorted: true, breakLength: Infinity });
  const isClose = typeof actual === "number" && typeof expected === "number" && !Number.isInteger(expected) &&
    Math.abs(actual - expected) < 10 ** -(String(expected).split(".")[1] ?? "").length;
  // An object may be shown as its text or its JSON, and a promise as its value.
  const isComparable = actual !== undefined && (typeof actual !== "object" || actual === null ||
    typeof expected === "object" && [Object.prototype, Array.prototype].includes(Object.getPrototypeOf(actual)));
  const asJson = () => {
    try {
      return plainly(JSON.parse(JSON.stringify(actual)));
    } catch { /* A value with a cycle has no JSON. */ }
  };
  const agrees = isClose || typeof actual !== "object" && String(actual).trim() === String(expected).trim() ||
    [plainly(actual), asJson()].includes(plainly(expected));
  if (isComparable) current.compared++;
  if (isComparable && !agrees) {
    current.mismatches.push({ line, shownLine, shown, actual: plainly(actual).slice(0, 2000) });
  }
  return actual;
}

function evaluate(source, run) {
  const file = path.resolve("snippet-" + ++count + ".js");
  const host = Object.assign(new Module(file), { filename: file, paths: Module._nodeModulePaths(process.cwd()) });
  const required = Module.createRequire(file);
  const scope = new Proxy(names, {
    has(_, name) {
      if (!(name in names || name in globalThis || /^(?:require|module|exports|__\w+)$/.test(name))) {
        guess(name, required);
      }
      return name in names;
    },
    get: (_, name) => (typeof name === "string" && current?.uses.add(name), names[name]),
  });
  const helpers = {
    scope,
    compare,
    meta: { url: "file://" + file, filename: file, dirname: path.dirname(file), main: true },
    load: (importer, ...rest) => load(importer, required, ...rest),
    require: Object.assign((specifier) => {
      try {
        return required(specifier);
      } catch (error) {
        throw loadFailure(error, specifier);
      }
    }, required),
    keep(binding, accessors) {
      Object.defineProperties(names, Object.getOwnPropertyDescriptors(accessors));
      binding.names.forEach((name) => guesses.delete(name));
      run?.bindings.push(binding);
    },
  };
  if (run) run.file = file;
  // As a module of the current folder, it resolves packages and dynamic imports as the reader's own file would.
  const wrapped = "return (__kibble, require) => { with (__kibble.scope) return (async () => {" + source + "\n})() }";
  return host._compile(wrapped, file)(helpers, helpers.require);
}

/** The engine's own errors point at the expression that failed, and a library's at its `new Error`. */
function makesError(frame) {
  const [, file, line, column] = frame.match(/\/*(\/[^():]+):(\d+):(\d+)\)?$/) ?? [];
  const text = file && fs.existsSync(file) && fs.readFileSync(file, "utf8").split("\n")[line - 1] || "";
  return /^(?:throw )?(?:new )?\w*Error\(/.test(text.slice(column - 1));
}

function describe(error, run) {
  const frames = String(error?.stack ?? "").split("\n").filter((text) =>
    /^\s+at /.test(text) && !text.includes(__filename)
  );
  const line = frames.find((text) => text.includes(run.file))?.match(/:(\d+):\d+\)?$/)?.[1];
  const inside = frames.length > 0 && !/snippet-\d+\.js/.test(frames[0]);
  const cause = error?.cause?.message ? ": " + error.cause.message : "";
  const message = (String(error?.message ?? error) + cause).slice(0, 1000);
  const facts = { kind: "other", type: error?.name ?? "", message, inside, line: Number(line) || run.line };
  const unknown = error instanceof ReferenceError && /^(\S+) is not defined/.exec(message);
  const member = error instanceof TypeError && !inside && /([\w$]+) is not a (?:function|constructor)/.exec(message);
  return {
    ...facts,
    isRefusal: error instanceof Object && error.code !== "ERR_ASSERTION" &&
      (globalThis[error.constructor?.name] !== error.constructor || inside && makesError(frames[0])),
    ...(unknown && { kind: "name", subject: unknown[1] }),
    ...(member && { kind: "member", subject: member[1] }),
    ...error?.facts,
  };
}

/** The checker is there only for a package with types. A snippet that it cannot make sense of has no such fault. */
function typeFault(request) {
  try {
    return process.env.KIBBLE_TYPESCRIPT && !request.alone ? require("./types.cjs")(request) : undefined;
  } catch {
    return undefined;
  }
}

function finish(run, end, error) {
  if (run !== current) return;
  const facts = end === "raised" ? describe(error, run) : undefined;
  if (facts) {
    const trace = String(error?.stack ?? error).split("\n").filter((text) =>
      !/^\s+at .*(?:node:|kernel\.cjs)/.test(text)
    );
    fs.writeSync(2, trace.join("\n").replaceAll(run.file, "snippet") + "\n");
  }
  // The values are part of the output, by which two runs are compared.
  for (const { actual } of run.mismatches) fs.writeSync(1, "=> " + actual + "\n");
  current = undefined;
  for (const resource of run.held) {
    try {
      resource.unref();
    } catch { /* Not every resource can be released. */ }
  }
  const uses = [...run.uses];
  const report = {
    end,
    error: facts,
    latent: typeFault(run.request),
    mismatches: run.mismatches.slice(0, 3),
    compared: run.compared,
    bindings: run.bindings,
    inert: run.request.inert,
    uses: uses.filter((name) => !guesses.has(name)),
    guessed: uses.filter((name) => guesses.has(name)),
  };
  while (JSON.stringify(report).length > 20000 && run.bindings.pop());
  fs.writeFileSync(STATE + "/report", JSON.stringify(report));
  fs.writeFileSync(STATE + "/reply", facts ? "1\n" : "0\n");
  process.exitCode = 0;
  next();
}

let seenFolder, seenVariables = { ...process.env };
async function next() {
  const [text, folder, ...pairs] = (await fs.promises.readFile(STATE + "/request", "utf8")).split("\0");
  // Only what the shell changed is applied, so that a snippet's own changes last as well.
  const variables = Object.fromEntries(pairs.filter(Boolean).map((pair) => pair.split(/=(.*)/s)));
  for (const name in seenVariables) if (!(name in variables)) delete process.env[name];
  for (const name in variables) if (variables[name] !== seenVariables[name]) process.env[name] = variables[name];
  if (folder !== seenFolder) process.chdir(folder);
  [seenFolder, seenVariables] = [folder, variables];

  const request = JSON.parse(text);
  const run = current = { request, uses: new Set(), bindings: [], compared: 0, mismatches: [], held: [] };
  const isServing = () => [...servers].some(([server, owner]) => owner === run && server.listening);
  const watch = (waited) => {
    if (run !== current) return;
    if (isServing() && waited >= SERVING_MS) {
      return finish(run, run.settled && run.mismatches.length > 0 ? "done" : "serving");
    }
    if (run.settled && Date.now() - run.settled > LINGERING_MS) return finish(run, "done");
    later(watch, 250, isServing() ? waited + 250 : 0).unref();
  };
  watch(0);
  try {
    for (const source of request.prelude) await evaluate(source).catch(() => {});
    await evaluate(request.compiled, run);
    run.settled = Date.now();
  } catch (error) {
    fail(error, run);
  }
}

function fail(error, run = current) {
  if (!run) return;
  // A declaration that the parser accepts and this Node does not is still only a matter of syntax.
  if (error instanceof SyntaxError && !error.facts && String(error.stack).startsWith(run.file)) {
    tagged(error, { kind: "syntax" });
  }
  finish(run, error?.exitCode === 0 ? "done" : "raised", error);
}

process.exit = (code = process.exitCode ?? 0) => {
  throw Object.assign(new Error("process.exit(" + code + ")"), { exitCode: code });
};
process.on("uncaughtException", (error) => fail(error));
process.on("unhandledRejection", (error) => fail(error));
process.on("beforeExit", () => current ? finish(current, "done") : exit());
next();
