"""Every error code has its Chinese text in `ally/protocol/errors.zh.json`, and no text is spare."""

import ast
import re
from functools import cache
from pathlib import Path

import ally
from ally.daemon.forges.interface import Fault
from ally.protocol.runs import Failure
from ally.server.core.errors import Refused
from ally.server.integrations.bridges.refusals import chinese_texts

# The calls that take an error's code, as `code=` or by position.
TAKE_A_CODE = {
    *(each.__name__ for each in Refused.__subclasses__()),
    *("Problem", "ErrandFailed", "ErrandRefused", "MemoryRefused", "error_response"),
} - {"NotFound"}
# The codes that no such call spells out.
BUILT = {
    "f'bad_{noun}'": ["bad_handle", "bad_name"],
    "f'{noun}_too_large'": ["body_too_large", "bundle_too_large", "file_too_large"],
}
OTHERS = {"not_found", "rate_limited", "machine_busy", "session_lost", *Failure, *Fault}


@cache
def codes_in_source():
    codes = set(OTHERS)
    for path in Path(ally.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in TAKE_A_CODE:
                codes.update(codes_of(node))
    return codes


def codes_of(call):
    named = [each.value for each in call.keywords if each.arg == "code"]
    positional = call.args[1:2] if ast.unparse(call.func) == "error_response" else call.args[:1]
    match named or positional:
        case [ast.Constant(str(code))]:
            return [code]
        case [ast.JoinedStr() as template]:
            return BUILT[ast.unparse(template)]
    return []


def test_every_code_has_a_text():
    assert codes_in_source() - set(chinese_texts()) == set()


def test_every_text_has_a_code():
    assert set(chinese_texts()) - codes_in_source() == set()


def test_each_text_is_chinese():
    texts = chinese_texts().values()

    assert [text for text in texts if not re.search("[\u4e00-\u9fff]", text)] == []
