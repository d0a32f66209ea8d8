"""Holds the code that a snippet never reached, such as a function's body, against the project's real objects."""
import ast, builtins, difflib, importlib, inspect, types

UNKNOWN = object()


class Checker:
    """`names` is the snippets' namespace. `is_spelt` tells whether the project's source has a word."""

    def __init__(self, tree, names, is_own, is_spelt):
        self.tree, self.names, self.is_own, self.is_spelt = tree, names, is_own, is_spelt
        self.imported, self.values = {}, {}
        for node in ast.walk(tree):
            for name in bound_by(node):
                self.values.setdefault(name, []).append(node)
        self.made = {node.targets[0].id: node.value for node in ast.walk(tree)
                     if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)}

    def faults(self):
        # What stands in a `try` or `with` may be meant to fail.
        guarded = {inner for node in ast.walk(self.tree) if isinstance(node, ast.Try) or expects_error(node)
                   for statement in node.body for inner in ast.walk(statement)}
        nodes = [node for node in ast.walk(self.tree) if node not in guarded]
        for kind, check in ((ast.ImportFrom, self.check_import), (ast.Attribute, self.check_attribute),
                            (ast.Call, self.check_call), ((ast.FunctionDef, ast.AsyncFunctionDef), self.check_body)):
            for node in nodes:
                if isinstance(node, kind):
                    yield from check(node)

    def check_import(self, node):
        if node.level or not self.is_own(node.module):
            self.imported.update({alias.asname or alias.name: UNKNOWN for alias in node.names})
            return
        module = importlib.import_module(node.module)
        for alias in node.names:
            self.imported[alias.asname or alias.name] = getattr(module, alias.name, UNKNOWN)
            if alias.name != "*":
                yield from self.check_member(module, alias.name, node)

    def check_attribute(self, node):
        # An object may have been given the attribute after it was made.
        owner = self.names.get(getattr(node.value, "id", None))
        if isinstance(node.ctx, ast.Load) and inspect.getattr_static(owner, node.attr, UNKNOWN) is UNKNOWN:
            yield from self.check_member(self.resolve(node.value) or self.class_of(node.value), node.attr, node)

    def check_member(self, owner, name, node):
        is_module = isinstance(owner, types.ModuleType)
        is_closed = is_module or isinstance(owner, type) and all(map(self.is_plain, owner.__mro__))
        if is_closed and self.is_own(owner.__name__ if is_module else owner.__module__):
            if not hasattr(owner, name) and not self.is_spelt(name) and not self.is_set_here(name):
                yield fault("member", node, name, "%s has no %s" % (owner.__name__, name), dir(owner))

    def is_plain(self, cls):
        return cls is object or self.is_own(cls.__module__) and not {"__getattr__", "__getattribute__"} & set(vars(cls))

    def is_set_here(self, name):
        return any(isinstance(node, ast.Attribute) and node.attr == name and isinstance(node.ctx, ast.Store)
                   for node in ast.walk(self.tree))

    def check_call(self, node):
        callee, given = self.resolve(node.func), len(node.args)
        if callee is None and isinstance(node.func, ast.Attribute):
            callee = inspect.getattr_static(self.class_of(node.func.value) or object, node.func.attr, None)
            callee, given = callee if inspect.isfunction(callee) else None, given + 1
        if not self.is_own(getattr(callee, "__module__", None)) or any(map(is_open, node.args)):
            return
        try:
            signature = inspect.signature(callee, follow_wrapped=False)
        except (TypeError, ValueError):
            return
        # A page leaves out arguments more often than it adds them, so only those too many count.
        try:
            signature.bind_partial(*[None] * given, **{word.arg: None for word in node.keywords if word.arg})
        except TypeError as error:
            unknown = next((word for word in node.keywords if word.arg and word.arg not in signature.parameters), None)
            message = "%s(): %s" % (callee.__name__, error)
            yield fault("signature", unknown or node, unknown and unknown.arg, message, list(signature.parameters))

    def check_body(self, function):
        """A name that nothing binds, where the function binds one that is nearly the same."""
        own = sorted({name for node in ast.walk(function) for name in bound_by(node)} - {function.name})
        # A name before a dot may be a module whose import the page leaves out.
        owners = {node.value for node in ast.walk(function) if isinstance(node, ast.Attribute)}
        for node in ast.walk(function):
            name = node.id if isinstance(node, ast.Name) and node not in owners else None
            if name and name not in self.values and name not in self.names and not hasattr(builtins, name):
                near = [other for other in own if len(name) > 3 and name.islower() and other.startswith(name + "_")]
                near = near or len(name) > 4 and name.islower() and difflib.get_close_matches(name, own, 1, 0.88)
                if near and near[0].rstrip("s") != name.rstrip("s") and "*" not in self.values:
                    yield fault("name", node, name, "nothing defines %s" % name, near)

    def resolve(self, node):
        """The module, class or function that an expression surely names."""
        value = UNKNOWN
        if isinstance(node, ast.Name) and all(isinstance(by, ast.alias) for by in self.values.get(node.id, [])):
            value = self.imported.get(node.id, self.names.get(node.id, UNKNOWN))
        elif isinstance(node, ast.Attribute) and isinstance(self.resolve(node.value), types.ModuleType):
            value = getattr(self.resolve(node.value), node.attr, UNKNOWN)
        return value if isinstance(value, (types.ModuleType, type, types.FunctionType)) else None

    def class_of(self, node):
        """The class of an expression that is a call of it, or of a name that is bound once to such a call."""
        if isinstance(node, ast.Name) and len(self.values.get(node.id, [])) == 1:
            node = self.made.get(node.id)
        cls = self.resolve(node.func) if isinstance(node, ast.Call) else None
        return cls if type(cls) is type and cls.__new__ is object.__new__ else None


def bound_by(node):
    if isinstance(node, ast.Name):
        return [] if isinstance(node.ctx, ast.Load) else [node.id]
    if isinstance(node, ast.alias):
        return [(node.asname or node.name).split(".")[0]]
    name = node.arg if isinstance(node, ast.arg) else getattr(node, "name", None)
    return [name] if isinstance(name, str) else []


def expects_error(node):
    return isinstance(node, ast.With) and any(
        word in ast.dump(item) for item in node.items for word in ("aises", "suppress"))


def is_open(argument):
    return isinstance(argument, ast.Starred) or getattr(argument, "value", None) is ...


def fault(kind, node, subject, message, offered):
    line = node.end_lineno if isinstance(node, ast.Attribute) else node.lineno
    return {"kind": kind, "type": "", "message": message, "line": line, "subject": subject or "", "offered": offered[:300]}
