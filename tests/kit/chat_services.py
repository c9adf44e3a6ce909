"""The fake chat services, for a story that runs on each."""

import pytest

from tests.kit.feishu import FakeFeishu
from tests.kit.slack import FakeSlack

FAKES = {"feishu": FakeFeishu, "slack": FakeSlack}
on_each_service = pytest.mark.parametrize("fake_service", FAKES.values(), ids=FAKES)
