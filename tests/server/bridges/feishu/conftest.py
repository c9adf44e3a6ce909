import pytest

from tests.kit.feishu import FakeFeishu


@pytest.fixture
def fake_service():
    return FakeFeishu
