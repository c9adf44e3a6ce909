"""Schemathesis against every route, with real ids to get past the first 404.

FUZZ_EXAMPLES sets how many requests each route gets.
"""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from ally.server.app import describe_api
from tests.kit.furnish import furnish

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 4))
# These take away what later requests need, so they come last.
ENDINGS = ("deactivate_member", "sign_out")
# These call the address in a field, which must stay on this machine.
ADDRESSES = {"set_up_feishu": "domain", "set_up_slack": "api_url", "set_up_sso": "issuer"}


@pytest.mark.slow
@pytest.mark.timeout(420 + 30 * EXAMPLES)
@pytest.mark.extra
def test_no_request_gives_a_500(team_with):
    team = team_with(errand_seconds=0.01)
    ids = {name: value for name, value in vars(furnish(team)).items() if name.endswith("_id")}
    found = [
        each.ok() for each in schemathesis.openapi.from_dict(describe_api()).get_all_operations()
    ]
    found.sort(
        key=lambda each: (each.definition.raw["operationId"] in ENDINGS, each.method == "delete")
    )
    statuses = []

    def fuzz(operation):
        modes = (GenerationMode.POSITIVE, GenerationMode.POSITIVE, GenerationMode.NEGATIVE)

        @settings(
            max_examples=EXAMPLES,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in modes))
        def send(case):
            for given_ids in (case.path_parameters, case.body):
                if isinstance(given_ids, dict):
                    given_ids.update({name: ids[name] for name in given_ids if name in ids})
            if field := ADDRESSES.get(operation.definition.raw["operationId"]):
                body = case.body if isinstance(case.body, dict) else {}
                case.body = body | {field: team.server.url}
            answer = case.call(
                base_url=team.server.url, headers=team.lin.headers, allow_redirects=False
            )
            assert answer.status_code < 500, case.as_curl_command()
            statuses.append(answer.status_code)

        send()

    for operation in found:
        fuzz(operation)

    assert sum(status < 300 for status in statuses) > len(found)
