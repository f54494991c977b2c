"""Reading a page's forms as a browser would, so that a case gives only what a person types."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

Values = dict[str, list[str]]


@dataclass
class Form:
    action: str
    method: str = "POST"
    values: Values = field(default_factory=dict)
    # A browser sends the one button that was pressed. This is the first.
    pressed: bool = False


def forms_in(html: str) -> list[Form]:
    reader = _Reader()
    reader.feed(html)
    return reader.forms


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.forms: list[Form] = []
        self._form = Form("")
        self._select: str | None = None
        self._textarea: str | None = None

    def handle_starttag(self, tag: str, attributes: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attributes}
        name, values = given.get("name"), self._form.values
        if "disabled" in given:
            return
        if tag == "form":
            self._form = Form(given.get("action", ""), given.get("method", "GET").upper())
            self.forms.append(self._form)
        elif tag == "button" and given.get("type") != "button":
            self._press(given)
        elif tag == "input" and name:
            self._fill(name, given)
        elif tag == "select":
            self._select = name
        elif (
            tag == "option" and self._select and ("selected" in given or self._select not in values)
        ):
            values[self._select] = [given.get("value", "")]
        elif tag == "textarea":
            self._textarea = name

    def handle_data(self, data: str) -> None:
        if self._textarea:
            self._form.values[self._textarea] = [data.removeprefix("\n")]

    def handle_endtag(self, tag: str) -> None:
        self._textarea = None
        if tag == "form":
            self._form = Form("")

    def _fill(self, name: str, given: dict[str, str]) -> None:
        kind = given.get("type")
        is_choice = kind in ("checkbox", "radio")
        if kind not in ("file", "submit") and (not is_choice or "checked" in given):
            self._form.values.setdefault(name, []).append(given.get("value", "on" * is_choice))

    def _press(self, given: dict[str, str]) -> None:
        own = {given["name"]: [given.get("value", "")]} if "name" in given else {}
        if "formaction" in given:
            self.forms.append(Form(given["formaction"], "POST", self._form.values | own))
        elif not self._form.pressed:
            self._form.values.update(own)
            self._form.pressed = True
