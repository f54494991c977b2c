"""Jinja2, without three costs that pages here have no use for.

A function that a template calls cannot ask for the context (`pass_context`), though a filter can.
"""

import re
from collections.abc import MutableMapping
from keyword import iskeyword
from typing import Any

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

_needs_escaping = re.compile("""[&<>'"]""").search


class _Generator(CodeGenerator):
    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """Calls directly, where Jinja2 would first inspect the function on every call."""
        if node.dyn_args or node.dyn_kwargs or any(iskeyword(each.key) for each in node.kwargs):
            super().visit_Call(node, frame, forward_caller=forward_caller)
            return
        self.visit(node.node, frame)
        self.write("(")
        for argument in (*node.args, *node.kwargs):
            self.visit(argument, frame)
            self.write(", ")
        self.write("caller=caller)" if forward_caller else ")")

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write("environment.as_html(")


class QuickEnvironment(Environment):
    """Always escapes, whatever `autoescape` says."""

    code_generator_class = _Generator

    @staticmethod
    def as_html(value: object) -> str:
        """As `escape`, but it makes no `Markup` of what is only about to be joined to the page."""
        if type(value) is Markup or (type(value) is str and not _needs_escaping(value)):
            return value
        return str(value) if type(value) is int else escape(value)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each rendering copies these, which is slow with Jinja2's own `ChainMap`."""
        return {**self.globals, **(d or {})}
