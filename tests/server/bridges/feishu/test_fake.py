"""The fake Feishu is only worth testing against if the official SDK works with it too."""

from contextlib import closing
from pathlib import Path

import pytest

from tests.kit.feishu import SECRET, FakeFeishu
from tests.kit.feishu_chats import BOT
from tests.kit.processes import Process

ROOT = Path(__file__).parents[4]
# The SDK needs an older `websockets` than Ally does, so `scripts/test --all` installs it apart.
SDK_PYTHON = ROOT / ".cache/lark/bin/python"


@pytest.mark.slow
@pytest.mark.extra
def test_the_official_sdk_works_with_the_fake(tmp_path):
    with FakeFeishu() as feishu:
        command = [SDK_PYTHON, "-P", ROOT / "tests/kit/lark_client.py", feishu.app_id, SECRET]
        with closing(Process([*command, feishu.url], tmp_path / "sdk.log", env={})) as sdk:
            sdk.until(lambda: feishu.sockets, "the SDK to connect")
            lin, group = feishu.user("Lin"), feishu.group()
            asked = lin.write("{bot} 你好", group)

            assert lin.deliver(asked, parts=3).result(15), sdk.output

            card, reply = group.from_bot
            read = [lin.id, BOT, "@_user_1 你好", lin.id, BOT, "uploaded", "发布小组"]
            assert reply.words.split("|") == read
            assert reply.topic == asked.topic is not None
            assert feishu.marked == [asked.id]
            assert lin.click(card, "Go").words == f"{lin.id} 1"
