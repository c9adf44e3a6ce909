"""Which tests run by default, and which only with `--all`.

Every test runs by default, unless it says otherwise:

    @pytest.mark.extra                          a long variant or a costly edge: only with --all
    @pytest.mark.extra("opencode", "claude")    its cases with these ids repeat what another proves
    pytestmark = pytest.mark.extra("postgres")  the store makes no difference in this module,
    @pytest.mark.store_matters                  except to this test
"""


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the tests marked `extra`")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("all"):
        config.hook.pytest_deselected(items=[item for item in items if _is_extra(item)])
        items[:] = [item for item in items if not _is_extra(item)]


def _is_extra(item):
    ids = set(item.callspec.id.split("-")) if hasattr(item, "callspec") else set()
    if item.get_closest_marker("store_matters"):
        ids.discard("postgres")
    return any(not mark.args or ids & set(mark.args) for mark in item.iter_markers("extra"))
