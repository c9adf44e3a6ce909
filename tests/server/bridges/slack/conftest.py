import pytest

from tests.kit.slack import FakeSlack


@pytest.fixture
def fake_service():
    return FakeSlack
