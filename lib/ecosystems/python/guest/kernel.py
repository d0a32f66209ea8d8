# Runs Python snippets in one namespace, and reports on each as lib/judge/snippets/report.ts describes.
import ast, builtins, contextlib, functools, importlib, importlib.util, inspect, io, json, linecache, os, pathlib, re
import signal, sys, tempfile, textwrap, threading, traceback, types

import unreached

STATE, KERNEL = sys.argv[1], __file__
SIGNATURE = re.compile(r"([\w.<>]+)\(\) (?:got |missing \d+ required|takes )")
DECLARATIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
FLAGS = getattr(ast, "PyCF_ALLOW_TOP_LEVEL_AWAIT", 0)
SERVING_SECONDS = 2
# Other names of these modules, such as `date` or `Context`, are as often the reader's own.
STANDARD_NAMES = {name: module for module, offered in {
    "collections": "OrderedDict defaultdict namedtuple", "contextlib": "contextmanager", "dataclasses": "dataclass",
    "datetime": "datetime timedelta", "decimal": "Decimal", "enum": "Enum IntEnum", "functools": "partial wraps",
    "io": "BytesIO StringIO", "pathlib": "Path", "uuid": "UUID",
    "typing": "Annotated Any Callable Dict Iterable Iterator List Literal NamedTuple Optional Tuple TypedDict TypeVar Union",
}.items() for name in offered.split()}

kernel = sys.modules["__main__"]
main = sys.modules["__main__"] = types.ModuleType("__main__")
names = main.__dict__
names["__file__"] = os.path.abspath("snippet.py")
sys.argv, sys.path[0] = ["snippet.py"], ""
sys.dont_write_bytecode = True
sys.stdout.reconfigure(line_buffering=True)
guesses, supplied, loops, current = set(), set(), [], None


class Serving(BaseException):
    pass


def is_own(module):
    return any((module or "").split(".")[0] == own.split(".")[0] for own in current.request["ownModules"])


def own_modules():
    return [module for name, module in list(sys.modules.items()) if is_own(name) and module]


@functools.lru_cache(maxsize=None)
def python_files(folder):
    return sorted(pathlib.Path(folder).rglob("*.py"))


def own_sources():
    """The name and text of each of the project's modules, whether or not it has been imported."""
    for top in [module for module in own_modules() if "." not in module.__name__]:
        if not hasattr(top, "__path__"):
            yield top.__name__, "".join(linecache.getlines(getattr(top, "__file__", None) or ""))
        for folder in getattr(top, "__path__", []):
            for path in python_files(folder):
                parts = [part for part in path.relative_to(folder).with_suffix("").parts if part != "__init__"]
                yield ".".join([top.__name__] + parts), "".join(linecache.getlines(str(path)))


def in_project(pattern):
    return any(re.search(pattern, text) for _, text in own_sources())


def is_spelt(word):
    return any(word in name.split(".") or re.search(r"\b%s\b" % word, text) for name, text in own_sources())


def unreached_fault(code):
    with contextlib.suppress(Exception), contextlib.redirect_stdout(io.StringIO()):
        known = {name: None if name in guesses else value for name, value in names.items()}
        return next(unreached.Checker(ast.parse(textwrap.dedent(code)), known, is_own, is_spelt).faults(), None)


def is_module_called(name, statement):
    """A package is often named after its main function, and only the function can be called."""
    return is_own(name) and isinstance(names.get(name, ast), type(ast)) and any(
        isinstance(node, ast.Call) and getattr(node.func, "id", None) == name for node in ast.walk(statement))


def guess(name, statement):
    """What a reader would import for a name that no snippet defines."""
    members = [node.attr for node in ast.walk(statement)
               if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == name]
    with contextlib.suppress(Exception):
        if is_own(name) and not is_module_called(name, statement):
            names[name] = importlib.import_module(name)
            return
    for own in current.request["ownModules"]:
        with contextlib.suppress(Exception):
            value = getattr(importlib.import_module(own), name)
            if callable(value):
                names[name] = value
                return guesses.add(name)
    for module, text in own_sources() if name[0].isupper() else []:
        if re.search(r"(?m)^class %s\b" % name, text) and "__main__" not in module:
            with contextlib.suppress(Exception):
                names[name] = getattr(importlib.import_module(module), name)
                return guesses.add(name)
    value = standard(name, members[0] if members else None)
    if value is not None:
        names[name] = value
        supplied.add(name)


def standard(name, member):
    """The standard library's module of that name, or else one of its common classes and functions."""
    with contextlib.suppress(Exception):
        if member and name in sys.stdlib_module_names:
            module = importlib.import_module(name)
            if hasattr(module, member) or hasattr(module, "__path__") and importlib.import_module(name + "." + member):
                return module
    if name in STANDARD_NAMES:
        return getattr(importlib.import_module(STANDARD_NAMES[name]), name, None)


def free_names(statement):
    nodes = list(ast.walk(statement))
    read = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
    local = {node.arg for node in nodes if isinstance(node, ast.arg)}
    if isinstance(statement, ast.AugAssign) and isinstance(statement.target, ast.Name):
        read.add(statement.target.id)
    elif not isinstance(statement, ast.Assign):
        local |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return read - local


def same_value(shown, actual):
    """Quotes, the order of a set and the last digits of a float make no difference."""
    with contextlib.suppress(Exception):
        if ast.literal_eval(actual) == shown.strip():
            return True
    with contextlib.suppress(Exception):
        if ast.literal_eval(actual) == ast.literal_eval(shown.strip()):
            return True
    with contextlib.suppress(Exception):
        one, other = (ast.literal_eval(re.sub(r"(?m)\s+# .*", "", text).strip()) for text in (shown, actual))
        if isinstance(one, float) and isinstance(other, float):
            return abs(one - other) <= 1e-9 * abs(one) or one == round(other, max(2, len(repr(one).split(".")[-1])))
        return one == other
    return False


class Run:
    count = 0

    def __init__(self, request):
        Run.count += 1
        self.request, self.file = request, "<snippet %d>" % Run.count
        self.uses, self.bound, self.bindings, self.mismatches = set(), set(), [], []
        self.compared = 0
        self.inert, self.line, self.finished, self.futures = True, 1, threading.Lock(), 0
        linecache.cache[self.file] = (0, None, request["code"].splitlines(True), self.file)

    def run(self, code):
        source = textwrap.dedent(code)
        (self.session if re.search(r"(?m)^>>> ", source) else self.execute)(source)

    def execute(self, source, offset=0, echo=False):
        text = "\n" * offset + source
        tree = compile(text, self.file, "exec", ast.PyCF_ONLY_AST | FLAGS)
        self.futures |= compile(tree, self.file, "exec", FLAGS).co_flags & __import__("__future__").annotations.compiler_flag
        for statement in tree.body:
            first = min(node.lineno for node in [statement] + getattr(statement, "decorator_list", []))
            self.line = first
            self.inert &= not echo and is_inert(statement)
            for name in free_names(statement) - self.bound:
                if name not in names and not hasattr(builtins, name) or name in supplied or is_module_called(name, statement):
                    guess(name, statement)
                if name in names and not name.startswith("__"):
                    self.uses.add(name)
            before = dict(names)
            unit = ast.Interactive([statement]) if echo else ast.Module([statement], [])
            code = compile(unit, self.file, "single" if echo else "exec", FLAGS | self.futures)
            result = eval(code, names)
            if code.co_flags & inspect.CO_COROUTINE:
                loops[:] = loops or [importlib.import_module("asyncio").new_event_loop()]
                loops[0].run_until_complete(result)
            bound = {name for name in names if name not in before or before[name] is not names[name]}
            if isinstance(statement, (ast.Import, ast.ImportFrom)):
                bound |= {(alias.asname or alias.name).split(".")[0] for alias in statement.names}
            bound = {name for name in bound if not name.startswith("__")}
            self.bound |= bound
            guesses.difference_update(bound)
            supplied.difference_update(bound)
            if bound:
                lines = text.split("\n")[first - 1:statement.end_lineno]
                self.bindings.append({"names": sorted(bound)[:200], "source": "\n".join(lines)[:4000],
                                      "declaration": isinstance(statement, DECLARATIONS)})

    def session(self, source):
        import doctest
        try:
            examples = doctest.DocTestParser().get_examples(source)
        except ValueError as error:
            raise SyntaxError(str(error)) from None
        for example in examples:
            if example.options.get(doctest.SKIP):
                continue
            printed, shown = io.StringIO(), example.want.strip("\n")
            last = shown.strip().split("\n")[-1]
            shows_error = example.exc_msg or re.match(r"Traceback|[\w.]*(?:Error|Exception)\b(?::|$)", last)
            try:
                with contextlib.redirect_stdout(printed):
                    self.execute(example.source, example.lineno, echo=True)
            except Exception as error:
                # The wording of an error may change; its being another error altogether may not.
                if type(error).__name__ in shown or shows_error and describe(error)["kind"] == "other":
                    continue
                raise
            finally:
                sys.stdout.write(printed.getvalue())
            actual = printed.getvalue()
            agrees = doctest.OutputChecker().check_output(example.want, actual, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
            self.compared += bool(shown and actual)
            if shown and not agrees and not same_value(shown, actual) and (actual or shows_error):
                self.mismatches.append({"line": example.lineno + 1, "shown": shown[:2000],
                                        "shownLine": example.lineno + example.source.count("\n") + 1,
                                        "actual": actual.rstrip("\n")[:2000]})

    def finish(self, end, error=None, latent=None):
        if not self.finished.acquire(False):
            return
        for stream in (sys.__stdout__, sys.__stderr__):
            stream.flush()
        report = {"end": end, "error": error, "latent": latent, "compared": self.compared, "uses": sorted(self.uses - guesses - supplied),
                  "inert": self.inert, "guessed": sorted(self.uses & guesses), "standard": sorted(self.uses & supplied),
                  "mismatches": self.mismatches[:3], "bindings": self.bindings}
        while len(json.dumps(report)) > 30000 and self.bindings:
            self.bindings.pop()
        with open(STATE + "/report", "w") as file:
            json.dump({key: value for key, value in report.items() if value is not None}, file)
        with open(STATE + "/reply", "w") as file:
            file.write("1\n" if error else "0\n")

    def on_listening(self):
        if current is not self or self.finished.locked():
            return
        if self.request["keepsServing"]:
            # This interpreter is now a server, and the next snippet gets another.
            os.remove(STATE + "/pid")
            self.finish("serving")
        else:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGUSR1)


def is_inert(statement):
    if isinstance(statement, (ast.FunctionDef, ast.AsyncFunctionDef)):
        return not statement.decorator_list
    if isinstance(statement, ast.ClassDef):
        return not statement.bases and not statement.decorator_list
    return not any(isinstance(node, (ast.Call, ast.Attribute, ast.Subscript, ast.Import, ast.ImportFrom, ast.Assert))
                   for node in ast.walk(statement))


def is_raise(frame, line):
    return re.search(r"\braise\b", linecache.getline(frame.f_code.co_filename, line)) is not None


def is_optional(module, name):
    """The module imports this name in a `try`, and does without it when a dependency is missing."""
    with contextlib.suppress(Exception):
        tree = ast.parse(inspect.getsource(sys.modules[module]))
        tried = [part for node in tree.body if isinstance(node, ast.Try) for part in ast.walk(node)]
        return any(isinstance(part, ast.alias) and name == (part.asname or part.name) for part in tried)


def describe(error):
    stack = list(traceback.walk_tb(error.__traceback__))
    frames = [(frame, line) for frame, line in stack
              if frame.f_code.co_filename != KERNEL and not frame.f_code.co_filename.startswith("<frozen")]
    lines = [line for frame, line in frames if frame.f_code.co_filename == current.file]
    inside = bool(frames) and not frames[-1][0].f_code.co_filename.startswith("<snippet")
    message = str(error)[:1000]
    facts = {"kind": "other", "type": type(error).__name__, "message": message, "inside": inside,
             "isRefusal": type(error).__module__ != "builtins" or inside and is_raise(*frames[-1]),
             "line": lines[-1] if lines else current.line}
    quoted = re.findall(r"'([\w.]+)'", message)
    if isinstance(error, SyntaxError) and not frames:
        facts.update(kind="syntax", message=error.msg, line=error.lineno or 1)
    elif isinstance(error, NameError) and quoted:
        facts.update(kind="name", subject=quoted[0])
    elif isinstance(error, ImportError):
        is_export = message.startswith("cannot import name") and is_own(error.name) and not inside
        if is_export and is_optional(error.name, quoted[0]):
            facts.update(kind="module", subject="what %s depends on" % quoted[0])
        elif is_export:
            facts.update(kind="export", subject=quoted[0], message=re.sub(r" \(.*", "", message),
                         offered=dir(sys.modules.get(error.name))[:300])
        else:
            facts.update(kind="module", subject="." if "relative import" in message else error.name or "a module")
    elif isinstance(error, AttributeError) and len(quoted) > 1 and (not inside or "getattr" in frames[-1][0].f_code.co_name):
        owner = getattr(error, "obj", sys.modules.get(quoted[0]))
        if isinstance(owner, types.ModuleType) and is_own(owner.__name__):
            # A submodule that is there, and was only not imported, is no removed export.
            exists = hasattr(owner, "__path__") and importlib.util.find_spec(owner.__name__ + "." + quoted[1])
            facts.update(kind="name" if exists else "export", subject=quoted[1], offered=dir(owner)[:300])
        elif is_own((owner if isinstance(owner, type) else type(owner)).__module__):
            facts.update(kind="member", subject=quoted[1], offered=dir(owner)[:300],
                         elsewhere=inside or in_project(r"(?:def |\.|\n\s+)%s\b ?[(=:]" % quoted[1]))
    elif isinstance(error, TypeError) and "NoneType" in quoted and not inside:
        text = linecache.getline(current.file, facts["line"])
        for name in re.findall(r"(?<![\w.])(\w+)\(", text):
            if names.get(name, name) is None and any(vars(module).get(name, name) is None for module in own_modules()):
                facts.update(kind="disabled", subject=name)
    elif isinstance(error, TypeError) and SIGNATURE.match(message):
        path = SIGNATURE.match(message).group(1).split(".")
        callee = path[0] if path[-1].startswith("__") else path[-1]
        if re.search(r"\b%s\(" % re.escape(callee), current.request["code"]) and in_project(r"(?:def|class) %s\b" % callee):
            facts.update(kind="signature")
    return facts


def show(error):
    stack = error.__traceback__
    while stack and stack.tb_frame.f_code.co_filename == KERNEL:
        stack = stack.tb_next
    traceback.print_exception(type(error), error, stack)


def stand_apart():
    """Moves to a folder that has what the document's has, except for what snippets made."""
    made = "".join(linecache.getlines(os.path.dirname(STATE) + "/made")).split("\n")
    folder = tempfile.mkdtemp()
    for name in set(os.listdir(".")) - set(made):
        os.symlink(os.path.abspath(name), os.path.join(folder, name))
    os.chdir(folder)


def audit(event, arguments):
    if event == "socket.bind" and isinstance(arguments[1], tuple) and current:
        timer = threading.Timer(SERVING_SECONDS, current.on_listening)
        timer.daemon = True
        timer.start()


def interrupt(*_):
    current.interrupted = True
    raise Serving()


def serve(request):
    sys.stdin = io.TextIOWrapper(io.BytesIO(request.get("stdin", "").encode()))
    importlib.invalidate_caches()
    if request["alone"]:
        stand_apart()
    for source in request["prelude"]:
        with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(Exception):
            Run(request).run(source)
    folder = os.getcwd()
    present, end, facts = set(os.listdir(folder)), "done", None
    try:
        current.run(request["code"])
    except BaseException as error:
        if not getattr(current, "interrupted", False) and not (isinstance(error, SystemExit) and not error.code):
            end, facts = "raised", describe(error)
            show(error)
    with contextlib.suppress(OSError), open(os.path.dirname(STATE) + "/made", "a") as file:
        file.writelines(name + "\n" for name in set(os.listdir(folder)) - present if not request["alone"])
    current.finish("serving" if getattr(current, "interrupted", False) else end, facts, unreached_fault(request["code"]))


sys.addaudithook(audit)
signal.signal(signal.SIGUSR1, interrupt)
seen_folder, seen_variables = None, dict(os.environ)
while True:
    with open(STATE + "/request", "rb") as pipe:
        request, folder, *pairs = [os.fsdecode(part) for part in pipe.read().split(b"\0")]
    # Only what the shell changed is applied, so that a snippet's own changes last as well.
    variables = dict(pair.split("=", 1) for pair in pairs if "=" in pair)
    for name in set(seen_variables) - set(variables):
        os.environ.pop(name, None)
    os.environ.update(set(variables.items()) - set(seen_variables.items()))
    if folder != seen_folder:
        os.chdir(folder)
    seen_folder, seen_variables = folder, variables
    current = Run(json.loads(request))
    serve(current.request)
    if not os.path.exists(STATE + "/pid") or open(STATE + "/pid").read().split()[0] != str(os.getpid()):
        break
