"""Lists the names in Python's standard library, of every version and system, for the ghost-symbol rule.

Usage: python3 scripts/python-library.py TYPESHED/stdlib > embedded/python-library.txt
"""

import ast
import functools
import importlib
import pathlib
import sys

MODULES = """
    abc argparse array asyncio base64 bisect calendar collections collections.abc concurrent.futures configparser
    contextlib copy csv dataclasses datetime decimal difflib email email.utils enum fnmatch fractions functools glob gzip
    hashlib heapq hmac html http importlib inspect io ipaddress itertools json logging math mimetypes operator os
    os.path pathlib pickle platform pprint queue random re secrets shlex shutil sqlite3 statistics string struct
    subprocess tempfile textwrap threading time timeit tomllib traceback types typing unicodedata unittest
    unittest.mock urllib urllib.parse urllib.request uuid warnings weakref zipfile zlib zoneinfo
""".split()
CLASSES = """
    builtins.str builtins.list builtins.dict builtins.set builtins.Exception builtins.object abc.ABC
    collections.Counter collections.defaultdict collections.deque datetime.date datetime.datetime datetime.timedelta
    decimal.Decimal enum.Enum enum.IntEnum enum.StrEnum http.HTTPStatus pathlib.Path unittest.TestCase
""".split()
STUBS = pathlib.Path(sys.argv[1])


def statements(body):
    """Those of every branch, since each is for some version or system."""
    for node in body:
        yield from statements(node.body + node.orelse) if isinstance(node, ast.If) else [node]


@functools.cache
def stub(module):
    stem = STUBS / module.replace(".", "/")
    path = next(path for path in (stem.with_suffix(".pyi"), stem / "__init__.pyi") if path.exists())
    return list(statements(ast.parse(path.read_text()).body))


def names_in(body, module):
    for node in body:
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            source = f"{module}.{node.module}" if node.level else node.module
            yield from names_in(stub(source), source)
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            yield from (alias.asname for alias in node.names if alias.asname)
        elif isinstance(node, (ast.Assign, ast.AnnAssign)):
            yield from (ast.unparse(target) for target in getattr(node, "targets", None) or [node.target])
        elif hasattr(node, "name"):
            yield node.name


def module_names(module):
    submodules = (path.stem for path in (STUBS / module.replace(".", "/")).glob("*"))
    return {*dir(importlib.import_module(module)), *names_in(stub(module), module), *submodules}


def class_names(full_name):
    module, name = full_name.rsplit(".", 1)
    real = getattr(importlib.import_module(module), name)
    names = set(dir(real))
    for parent in real.__mro__:
        for node in stub(parent.__module__):
            if isinstance(node, ast.ClassDef) and node.name == parent.__name__:
                names.update(names_in(statements(node.body), module))
    return names


for owner in MODULES + CLASSES:
    names = module_names(owner) if owner in MODULES else class_names(owner)
    print(owner.removeprefix("builtins."), *sorted(name for name in names if not name.startswith("_")))
