"""The app as one that is installed: its manifest, notifications and upgrades."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from ally.protocol.base import Empty
from tests.browser.people import Person
from tests.journeys.steps import invite
from tests.kit.browser import OUTAGE, PHONE
from tests.kit.push import PushService
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

# A real subscription would call the browser maker's service, so it is handed one on loopback.
SUBSCRIBED = """const { endpoint, ...keys } = %s;
    PushManager.prototype.subscribe = async () => ({ toJSON: () => ({ endpoint, keys }) });
    document.hasFocus = () => false;"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map(({ title, body, data }) => [title, body, data])"""
# No driver can press the system's own notification, so the worker is told that it was.
PRESS = """async () => {
    const [notification] = await registration.getNotifications();
    const press = new NotificationEvent("notificationclick", { notification });
    // Only a real press may keep the worker alive, or bring a window to the front.
    press.waitUntil = (work) => work.catch(() => {});
    dispatchEvent(press);
}"""


@pytest.fixture(scope="module")
def chromium_program():
    return shutil.which("chromium")


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with PushService(tmp_path_factory.mktemp("push")) as service:
        yield service


def test_an_inbox_entry_raises_a_notification_that_leads_to_it_open_app_or_not(
    install, service, browse
):
    trusting = {"SSL_CERT_FILE": service.certificate, "ALLY_PUSH_HOSTS": service.host}
    server = install("server", trusting)
    process = server.serve()
    admin, phone = server.client(), service.browser()
    omar, mention = Person(server.url, invite(admin, "omar")), f"@{admin.me().handle}"
    visitor = browse(admin, "/settings", permissions=["notifications"])
    page = visitor.page
    page.evaluate(f"() => {{ {SUBSCRIBED % json.dumps(phone.subscription)} }}")
    tools, workers = page.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
    )
    tools.send("ServiceWorker.enable")
    assert tools.send("Page.getAppManifest")["errors"] == []
    for icon in page.request.get(f"{server.url}/manifest.webmanifest").json()["icons"]:
        assert page.request.get(server.url + icon["src"]).headers["content-type"] == icon["type"]

    visitor.button("Turn on").click()
    expect(visitor.text("even when Ally is closed")).to_be_visible()
    with omar:
        message = omar.say(f"{mention} **look**")
    raised = [["@omar mentioned you", f"{mention} look", f"/m/{message.id}"]]
    until(lambda: page.evaluate(SHOWN) == raised, "the open app's notification")
    until(lambda: phone.heard, "the push")
    admin.request("POST", "/inbox/done", Empty())
    until(lambda: page.evaluate(SHOWN) == [], "what is done to be taken down")
    with Person(server.url, omar.token) as omar:
        task = omar.create_task("Fix the cart", assignee_id=admin.me().id)
    [[_, body, _]] = until(lambda: page.evaluate(SHOWN), "the task's notification")
    assert body.splitlines()[0] == f"#{task.number} Fix the cart"
    admin.request("POST", "/inbox/done", Empty())
    until(lambda: page.evaluate(SHOWN) == [], "the task's to be taken down")
    with page.expect_response("**/push/subscription") as turned_off:
        visitor.button("Turn off").click()
    assert (turned_off.value.request.method, turned_off.value.ok) == ("DELETE", True)
    expect(visitor.button("Turn on")).to_be_visible()

    page.goto(f"{server.url}/licenses.txt")
    to = {"origin": server.url, "registrationId": workers[0]["registrationId"]}
    tools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(phone.heard[0])})
    until(lambda: page.evaluate(SHOWN) == raised, "the worker's notification")
    assert page.evaluate("caches.keys()") == []

    visitor.go("/settings")
    expect(visitor.button("Turn on")).to_be_visible()
    page.context.service_workers[0].evaluate(PRESS)
    expect(visitor.sought).to_contain_text("look")
    until(lambda: page.evaluate(SHOWN) == [], "what was pressed to be taken down")

    visitor.tolerate(f"{OUTAGE}|503")
    process.stop()
    page.reload()
    expect(visitor.text("Ally cannot be reached. Trying again")).to_be_visible()


@pytest.mark.extra
def test_an_open_app_takes_a_new_release_at_its_next_change_of_view(lin, browse):
    visitor, sockets = browse(lin), []
    page = visitor.page
    page.route_web_socket(
        re.compile("/events"), lambda socket: sockets.append(socket) or socket.connect_to_server()
    )
    page.reload()
    expect(visitor.log).to_contain_text("This is the start")

    def restart_and_open(link):
        lin.say(link)  # The page is loaded, so this can come only by an open socket.
        expect(visitor.message(link)).to_be_visible()
        page.evaluate("window.old = true")
        with page.expect_request(f"{lin.url}/"):
            sockets[-1].close()
        visitor.sidebar.get_by_role("link", name=link).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(link)

    restart_and_open("People")
    page.go_back()
    assert page.evaluate("window.old")
    page.route(f"{lin.url}/", lambda route: route.fulfill(body="<script src=/assets/new.js>"))
    with page.expect_event("load"):
        restart_and_open("Machines")
    assert page.evaluate("window.old") is None


@pytest.mark.extra
def test_the_composer_and_a_dialog_stay_above_a_keyboard_that_covers_the_page(lin, browse):
    visitor = browse(lin, **PHONE)
    expect(visitor.composer).to_be_visible()

    # As in Safari, where only the visual viewport shrinks.
    visitor.page.evaluate("""() => {
        Object.defineProperty(visualViewport, "height", { value: 400 });
        visualViewport.dispatchEvent(new Event("resize")) }""")

    send = visitor.button("Send").bounding_box()
    assert 300 < send["y"] + send["height"] <= 400
    visitor.button("Task options").tap()
    visitor.page.get_by_role("menuitem", name="Create task").tap()
    create = visitor.button("Create task", visitor.dialog).bounding_box()
    assert 300 < create["y"] + create["height"] <= 400
