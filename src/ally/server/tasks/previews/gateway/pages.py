"""The gateway's own answers: the way in, and why a preview cannot be shown."""

from dataclasses import dataclass, field
from http import HTTPStatus

from ally.protocol.members import Language
from ally.server.core.phrases import Phrase
from ally.server.tasks.previews.gateway.headers import APART, Headers

_HEAD = (
    '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    '<title>Ally</title><link rel="icon" href="data:,"><style>html { color-scheme: light dark; '
    "font: 16px/1.5 system-ui; text-align: center; margin: 35vh 1.5em 0 }</style>"
)
# `Clear-Site-Data` would do this only over TLS.
_CLEAR_AND_ENTER = """<script type="module">
try {
  localStorage.clear();
  sessionStorage.clear();
  for (const { name } of await indexedDB.databases()) indexedDB.deleteDatabase(name);
  for (const name of (await self.caches?.keys()) ?? []) await caches.delete(name);
} finally {
  location.replace("/");
}
</script>"""


@dataclass(frozen=True)
class Page:
    status: HTTPStatus
    content: Phrase
    more: Headers = field(default_factory=list)

    def render(self, language: Language) -> tuple[Headers, bytes]:
        body = f'{_HEAD}<html lang="{language}">'.encode()
        chinese = language is Language.CHINESE
        body += (self.content.chinese if chinese else self.content.english).encode()
        own = [("content-type", "text/html; charset=utf-8"), ("content-length", str(len(body)))]
        private = [("cache-control", "no-store"), ("referrer-policy", "no-referrer")]
        return [*own, *private, *APART, *self.more], body


def entrance(cookies: Headers, *, clearing: bool) -> Page:
    """Lead a browser in. `clearing` first removes what the origin's last preview has stored."""
    if clearing:
        return Page(HTTPStatus.OK, Phrase(_CLEAR_AND_ENTER, _CLEAR_AND_ENTER), cookies)
    return Page(HTTPStatus.SEE_OTHER, Phrase("", ""), [*cookies, ("location", "/")])


BAD_LINK = Page(
    HTTPStatus.FORBIDDEN,
    Phrase(
        "This link has expired or been used. Open the preview again from Ally.",
        "此链接已过期或已被使用。请从 Ally 重新打开预览。",
    ),
)
NO_VISIT = Page(
    HTTPStatus.FORBIDDEN,
    Phrase(
        "This browser has no access to a preview here. Open the preview from Ally.",
        "此浏览器无权访问这里的预览。请从 Ally 打开预览。",
    ),
)
FOREIGN = Page(
    HTTPStatus.FORBIDDEN,
    Phrase("A preview answers only its own pages.", "预览只响应它自己的页面。"),
)
NO_WORKERS = Page(
    HTTPStatus.FORBIDDEN,
    Phrase(
        "A service worker would outlast this preview, and control the next one on its port.",
        "Service Worker 会在此预览结束后继续存在，并控制该端口上的下一个预览。",
    ),
)
OFFLINE = Page(
    HTTPStatus.SERVICE_UNAVAILABLE,
    Phrase(
        "The machine that runs this preview is offline. Reload when it is back.",
        "运行此预览的机器已离线。请在它恢复后刷新。",
    ),
)
NO_ANSWER = Page(
    HTTPStatus.BAD_GATEWAY,
    Phrase(
        "The dev server did not answer. Reload, or read the preview's log in Ally.",
        "开发服务器没有响应。请刷新，或在 Ally 中查看预览日志。",
    ),
)
