"""Gives `help` the docstrings of a compiled class, which mypyc leaves out."""

from pathlib import Path


class DocFromSource:
    """A class's `__doc__`, read from its source file when someone asks. It has the methods' too."""

    def __init__(self, path_in_package: str) -> None:
        self._source = Path(__file__).parent / path_in_package

    def __get__(self, instance: object, owner: type) -> str:
        import ast
        from textwrap import indent

        module = ast.parse(self._source.read_text("utf-8"))
        tree = next(
            each for each in module.body if isinstance(each, ast.ClassDef) and each.name == owner.__name__
        )
        methods = [each for each in tree.body if isinstance(each, ast.FunctionDef)]
        parts = [
            f"{each.name}\n{indent(doc, '    ')}" for each in methods if (doc := ast.get_docstring(each))
        ]
        return "\n\n".join([ast.get_docstring(tree) or "", *parts])
