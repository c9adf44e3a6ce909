"""GitHub's published schemas, which `scripts/test` fetches, and what a query costs."""

import json
import re
from functools import cache
from pathlib import Path

import graphql
import jsonschema

FOLDER = Path(__file__).parents[3] / ".cache/github"
MAX_NODES = 500_000

_PLACEHOLDERS = {"integer": 1, "number": 1, "boolean": False, "array": []}
_FORMATS = {"date-time": "2026-01-01T00:00:00Z", "uri": "https://example.com/"}


def _text(name):
    assert (FOLDER / name).exists(), "GitHub's schemas are missing. scripts/test fetches them."
    return (FOLDER / name).read_text()


@cache
def graphql_schema():
    schema = graphql.build_schema(_text("schema.graphql"), assume_valid=True, no_location=True)
    # GitHub calls it an Int, and sends ids that need more than an Int's 32 bits.
    schema.type_map["CheckRun"].fields["databaseId"].type = graphql.GraphQLScalarType("LongInt")
    return schema


@cache
def parsed(query):
    document = graphql.parse(query)
    errors = graphql.validate(graphql_schema(), document)
    assert not errors, errors
    return document


def points(document):
    """A hundredth of the lists that a query could return if each were full, and at least one."""
    fragments = {d.name.value: d for d in document.definitions if d.kind == "fragment_definition"}

    def sizes(node, times):
        for each in node.selection_set.selections if node.selection_set else ():
            if each.kind == "fragment_spread":
                yield from sizes(fragments[each.name.value], times)
                continue
            arguments = getattr(each, "arguments", None) or ()
            size = [int(a.value.value) for a in arguments if a.name.value in ("first", "last")]
            if size:
                yield times, times * size[0]
            yield from sizes(each, times * size[0] if size else times)

    lists = list(sizes(graphql.get_operation_ast(document), 1))
    assert sum(nodes for _, nodes in lists) <= MAX_NODES, "The query could return too many nodes"
    return max(1, int(sum(requests for requests, _ in lists) / 100 + 0.5))


@cache
def _openapi():
    return json.loads(_text("api.github.com.json"), object_hook=_with_null)


def _with_null(schema):
    """OpenAPI's `nullable`, as JSON Schema says it."""
    return {"anyOf": [{"type": "null"}, schema]} if schema.get("nullable") is True else schema


def _resolved(schema):
    while "$ref" in schema:
        steps, schema = schema["$ref"].split("/")[1:], _openapi()
        for step in steps:
            schema = schema[step]
    return schema


def _validate(value, schema):
    jsonschema.Draft4Validator({**schema, "components": _openapi()["components"]}).validate(value)


def _completed(value, schema):
    """Add the required fields that Ally has no use for. One that GitHub lacks is an error."""
    schema = _resolved(schema)
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return _completed(value, choices[0 if value is None else -1])
    if schema.get("type") == "null":
        return None
    if isinstance(value, list):
        return [_completed(each, schema["items"]) for each in value]
    if fields := schema.get("properties"):
        given = dict.fromkeys(schema.get("required", [])) | (value or {})
        return {name: _completed(inner, fields[name]) for name, inner in given.items()}
    if value is not None:
        return value
    if "enum" in schema:
        return schema["enum"][0]
    return _PLACEHOLDERS.get(schema.get("type"), _FORMATS.get(schema.get("format"), "x"))


class Operation:
    """One REST call in the OpenAPI description."""

    def __init__(self, method, path):
        self._spec = _openapi()["paths"][path][method.lower()]

    def check_request(self, query, body):
        parameters = {each["name"]: each for each in map(_resolved, self._spec["parameters"])}
        for name, text in query.items():
            schema = _resolved(parameters[name]["schema"])
            is_number = schema.get("type") == "integer" and re.fullmatch(r"\d+", text)
            _validate(int(text) if is_number else text, schema)
        if "requestBody" in self._spec:
            schema = self._spec["requestBody"]["content"]["application/json"]["schema"]
            _validate(body, schema)
            _completed(body, schema)
        else:
            assert body is None, "This call takes no body"

    def answer(self, status, body):
        """The whole of an answer. The description leaves out many errors that GitHub sends."""
        if status >= 400 and str(status) not in self._spec["responses"]:
            schema = {"$ref": "#/components/schemas/basic-error"}
        elif content := _resolved(self._spec["responses"][str(status)]).get("content"):
            schema = content["application/json"]["schema"]
        else:
            return body
        body = _completed(body, schema)
        _validate(body, schema)
        return body
