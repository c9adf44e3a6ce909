"""A cost in words, for chat commands and reports."""

from ally.protocol.members import Language
from ally.protocol.usage import Cost, dollars
from ally.server.core.phrases import Phrase

_ESTIMATE = Phrase("about {amount}", "约 {amount}")
_IN_PART = Phrase("about {amount}, less what has no price", "约 {amount}，不含没有价格的部分")
_UNKNOWN = Phrase("price unknown", "价格未知")


def cost_in_words(cost: Cost, language: Language) -> str:
    if cost.estimated_usd is None:
        return _UNKNOWN.say(language)
    phrase = _IN_PART if cost.unpriced_tokens else _ESTIMATE
    return phrase.say(language, amount=dollars(cost.estimated_usd))
