import pytest

from ally.client import ClientError, find_login
from ally.client.logins import store_login
from ally.home import Home, write_private_file
from ally.protocol.members import Login

ADMIN = Login(url="http://127.0.0.1:7700", token="admin")
LIN = Login(url="https://ally.example.com", token="lin")


def test_a_stored_login_wins_over_the_local_admin(tmp_path):
    home = Home(tmp_path)
    assert find_login(home) is None

    write_private_file(home.admin_login, ADMIN.model_dump_json())
    assert find_login(home) == ADMIN

    store_login(home, LIN)
    assert find_login(home) == LIN
    assert home.login.stat().st_mode & 0o777 == 0o600


def test_a_damaged_login_does_not_make_one_the_admin(tmp_path):
    home = Home(tmp_path)
    write_private_file(home.admin_login, ADMIN.model_dump_json())
    home.login.write_bytes(b'{"url": \xff')

    with pytest.raises(ClientError, match=r"login\.json is damaged"):
        find_login(home)


def test_signing_in_to_the_homes_own_server_follows_it_to_another_port(tmp_path):
    home = Home(tmp_path)
    moved = Login(url="http://127.0.0.1:8800", token=ADMIN.token)
    write_private_file(home.admin_login, ADMIN.model_dump_json())
    store_login(home, LIN)

    store_login(home, ADMIN)
    write_private_file(home.admin_login, moved.model_dump_json())

    assert find_login(home) == moved
