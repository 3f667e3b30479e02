/**
 * Runs in Python 3.8 or later. It greets with its version and standard modules, then answers each line with one line.
 * `I` asks for the imports and names and `T` for the whole tree, of the JSON-encoded source that follows, or else of the one before.
 * The source is compiled and never run. Importing `json` would double the time that Python takes to start.
 */
export const PYTHON_PROGRAM = String.raw`
import sys, gc, builtins, _ast as ast, _symtable as symbols
gc.disable()
try:
    from _json import scanstring, encode_basestring_ascii, make_encoder
    def encode(value):
        return "".join(make_encoder(None, fields_of, encode_basestring_ascii, None, ":", ",", False, False, True)(value, 0))
except ImportError:
    from json import dumps
    from json.decoder import scanstring
    def encode(value):
        return dumps(value, default=fields_of, separators=",:")
PLACED = {"Constant", "JoinedStr", "Attribute", "Dict", "Call", "Import", "ImportFrom", "Return", "Raise", "BinOp", "UnaryOp", "AugAssign"}
UNUSED = {"ctx", "kind", "annotation", "returns", "type_comment", "pattern", "decorator_list"}
USED = {name: [field for field in getattr(kind, "_fields", ()) if field not in UNUSED] for name, kind in vars(ast).items()}
def fields_of(node):
    kind = type(node).__name__
    if kind == "Name":
        return {"_": kind, "id": node.id}
    if kind == "Constant" and not (node.value is None or type(node.value) in (str, bool) or type(node.value) is int and node.value < 1000):
        return {"_": kind}
    fields = {"_": kind}
    for name in USED.get(kind, ()):
        fields[name] = getattr(node, name, None)
    if kind in PLACED:
        fields["at"] = node.lineno, node.col_offset
    return fields
def say(value):
    sys.stdout.write(encode(value) + "\n")
    sys.stdout.flush()
def walk(body, found, optional, caught):
    for node in body:
        kind = type(node).__name__
        if kind == "Import" or kind == "ImportFrom":
            names = [alias.name for alias in node.names]
            pairs = [(name, []) for name in names] if kind == "Import" else [("." * node.level + (node.module or ""), names)]
            for module, members in pairs:
                found.append({"module": module, "members": members, "line": node.lineno, "optional": optional or caught, "caught": caught})
        elif hasattr(node, "body") or hasattr(node, "cases"):
            typing = "TYPE_CHECKING" in (getattr(getattr(node, "test", None), field, None) for field in ("id", "attr"))
            guards = bool(getattr(node, "handlers", None)) or kind == "With" or kind == "ExceptHandler" or typing
            walk(getattr(node, "body", []), found, True, caught or guards)
            for field in ("orelse", "finalbody", "handlers", "cases"):
                walk(getattr(node, field, []), found, True, caught)
def tree_of(text):
    return compile(text, "<script>", "exec", ast.PyCF_ONLY_AST, True)
# A tree takes longer than compiling does, so it ends at the first function after the last import, unless that is in a string.
def tree_of_imports(text):
    end = text.find("\n\ndef ", max(0, text.rfind("import")))
    try:
        return tree_of(text[:end] if end > 0 else text)
    except SyntaxError:
        return tree_of(text)
def gather(value, names, strings):
    kind = type(value)
    if kind is str:
        if len(value) < 60 and " " not in value:
            strings.add(value)
    elif kind is tuple or kind is frozenset:
        for item in value:
            gather(item, names, strings)
    elif kind is type(gather.__code__):
        names.update(value.co_names)
        gather(value.co_consts, names, strings)
GIVEN = set(dir(builtins)) | {"exit", "quit", "help", "copyright", "credits", "license", "WindowsError"}
GLOBAL = symbols.GLOBAL_IMPLICIT, symbols.GLOBAL_EXPLICIT
def find_globals(table, bound, used, top):
    for name, flags in table.symbols.items():
        if top or flags >> symbols.SCOPE_OFF & symbols.SCOPE_MASK in GLOBAL:
            (bound if flags & (symbols.DEF_BOUND | symbols.DEF_GLOBAL) else used).add(name)
    for child in table.children:
        if child.name != "__annotate__":
            find_globals(child, bound, used, False)
def places_of(unbound, text):
    from ast import walk
    nodes = list(walk(tree_of(text)))
    hints = {id(part) for node in nodes for field in ("annotation", "returns") if getattr(node, field, None) for part in walk(getattr(node, field))}
    uses = sorted((node.lineno, node.id) for node in nodes if type(node) is ast.Name and node.id in unbound and id(node) not in hints)
    return [{"name": name, "line": line} for name, line in {name: line for line, name in reversed(uses)}.items()]
# These can bind a name, or cope with its absence, where no table shows it.
DYNAMIC = {"globals", "locals", "exec", "builtins", "__builtins__", "NameError", "get_ipython", "modules", "global_enum"}
def facts_of(text):
    names, strings, bound, used, found = set(), set(), set(), set(), []
    gather(compile(text, "<script>", "exec", 0, True), names, strings)
    walk(tree_of_imports(text).body, found, False, False)
    facts = {"imports": found, "names": list(names), "strings": list(strings), "unbound": []}
    if not (names & DYNAMIC or any("*" in each["members"] for each in found)):
        find_globals(symbols.symtable(text, "<script>", "exec"), bound, used, True)
        facts["globals"] = list(bound)
        unbound = {name for name in used & names - bound - GIVEN if not name.startswith("__")}
        if unbound:
            facts["unbound"] = places_of(unbound, text)
    return facts
def standard():
    if hasattr(sys, "stdlib_module_names"):
        return list(sys.stdlib_module_names)
    import pkgutil
    return list(sys.builtin_module_names) + [module[1] for module in pkgutil.iter_modules()]
say({"minor": sys.version_info[1], "major": sys.version_info[0], "standard": standard()})
for line in sys.stdin.buffer:
    try:
        if b'"' in line:
            text = scanstring(line.decode("utf-8"), 2)[0]
        if line.startswith(b"T"):
            say(tree_of(text))
            continue
        say(facts_of(text))
    except SyntaxError as error:
        say({"error": str(error.msg), "line": error.lineno or 1, "column": error.offset or 1})
    except (ValueError, RecursionError, MemoryError, OverflowError):
        say({})
`;
