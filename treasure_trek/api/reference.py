"""The OpenAPI description as plain rows, for a page that needs no script."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

Schema = Mapping[str, Any]


class Value(NamedTuple):
    name: str
    type: str
    required: bool
    note: str


class Operation(NamedTuple):
    method: str
    path: str
    summary: str
    description: str
    takes: list[Value]
    gives: str


def operations(document: Schema) -> Iterator[Operation]:
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            takes = [
                _value(each["name"], each["schema"], each["required"])
                for each in operation["parameters"]
                if each["in"] != "path"
            ]
            if body := operation.get("requestBody"):
                takes = _values(document["components"]["schemas"][_type(_json(body))]) + takes
            about, gives = operation.get("description", ""), _json(operation["responses"][200])
            yield Operation(method.upper(), path, operation["summary"], about, takes, _type(gives))


def shapes(document: Schema) -> dict[str, list[Value] | str]:
    """Each named object's fields, and each named choice's options."""
    sent = {
        _type(_json(operation["requestBody"]))
        for methods in document["paths"].values()
        for operation in methods.values()
        if "requestBody" in operation
    }
    return {
        name: _values(schema) or _type(schema)
        for name, schema in sorted(document["components"]["schemas"].items())
        if name not in sent and name != "LogQuery"
    }


def _json(part: Schema) -> Any:
    return part["content"]["application/json"]["schema"]


def _values(schema: Schema) -> list[Value]:
    required = schema.get("required", ())
    return [_value(n, each, n in required) for n, each in schema.get("properties", {}).items()]


def _value(name: str, schema: Schema, required: bool) -> Value:
    return Value(name, _type(schema), required, schema.get("description", ""))


def _type(schema: Schema) -> str:
    match schema:
        case {"$ref": str(ref)}:
            return ref.rpartition("/")[2]
        case {"anyOf": options} | {"allOf": options}:
            return " or ".join(map(_type, options))
        case {"enum": options}:
            return ", ".join(f'"{option}"' for option in options)
        case {"items": item}:
            return f"list of {_type(item)}"
        case {"additionalProperties": dict(item)}:
            return f"{_type(item)} by name"
    return str(schema["type"])
