"""A schedule's times in words, so that nobody has to read cron. Pure."""

from collections.abc import Collection
from datetime import UTC, datetime
from itertools import pairwise

from cronsim import CronSim

from ally.protocol.members import Language
from ally.protocol.schedules import When
from ally.server.core.phrases import Phrase, annotated, local_time
from ally.server.core.settings import DAY, HOUR, MINUTE
from ally.server.tasks.schedules.timing import zone_of

MOST_TIMES = 6

_ONCE = Phrase("Once, on {time}", "仅一次：{time}")
_UNITS = {
    DAY: Phrase("Every {number}day{s}", "每 {count} 天"),
    HOUR: Phrase("Every {number}hour{s}", "每 {count} 小时"),
    MINUTE: Phrase("Every {number}minute{s}", "每 {count} 分钟"),
    1: Phrase("Every {number}second{s}", "每 {count} 秒"),
}
_WEEKDAYS = "日一二三四五六日"
_MONTH_ENDS = {CronSim.LAST: "最后一天", CronSim.LAST_WEEKDAY: "最后一个工作日"}


def in_words(when: When, language: Language) -> str:
    zone = zone_of(when)
    if when.cron:
        cron = CronSim(when.cron, datetime.fromtimestamp(0, UTC))
        words = _in_chinese(cron) if language is Language.CHINESE else cron.explain()
    elif when.at:
        words = _ONCE.say(language, time=local_time(language, when.at, zone))
    else:
        words = _interval(when.every_seconds or 0, language)
    return annotated(language, words, [zone])


def _interval(seconds: int, language: Language) -> str:
    unit = next(unit for unit in _UNITS if seconds % unit == 0)
    count = seconds // unit
    plural = {"number": f"{count} ", "s": "s"} if count > 1 else {"number": "", "s": ""}
    return _UNITS[unit].say(language, count=count, **plural)


def _in_chinese(cron: CronSim) -> str:
    months = "每月" if len(cron.months) == 12 else f"每年 {_listed(cron.months)} 月"
    dates = "、".join(_MONTH_ENDS.get(day) or f" {day} 日" for day in sorted(cron.days))
    weekdays = list(dict.fromkeys(map(_weekday, sorted(cron.weekdays, key=_monday_first))))
    any_date = len(cron.days) == 31
    any_weekday = all(f"周{name}" in weekdays for name in _WEEKDAYS)
    if (any_date and any_weekday) or (not cron.day_and and (any_date or any_weekday)):
        days = "每天" if len(cron.months) == 12 else f"{months}每天"
    elif any_weekday:
        days = months + dates
    elif any_date:
        plain = len(cron.months) == 12 and all(isinstance(day, int) for day in cron.weekdays)
        days = ("每" if plain else f"{months}的") + "、".join(weekdays)
    else:
        days = f"{months}{dates}{'且为' if cron.day_and else '或'}{'、'.join(weekdays)}"
    return f"{days} {_times_in_chinese(cron)}"


def _times_in_chinese(cron: CronSim) -> str:
    hours, minutes = sorted(cron.hours), sorted(cron.minutes)
    if len(hours) * len(minutes) <= MOST_TIMES:
        return "、".join(f"{hour:02}:{minute:02}" for hour in hours for minute in minutes)
    within = "每小时" if len(hours) == 24 else f"{_listed(hours)} 点"
    gaps = {later - earlier for earlier, later in pairwise([*minutes, 60])}
    if minutes[0] == 0 and len(minutes) > 1 and len(gaps) == 1:
        return f"{within}内每 {gaps.pop()} 分钟"
    return f"{within}的第 {_listed(minutes)} 分"


def _weekday(day: int | tuple[int, int]) -> str:
    if isinstance(day, int):
        return f"周{_WEEKDAYS[day]}"
    which = "最后一个" if day[1] == CronSim.LAST else f"第 {day[1]} 个"
    return f"{which}周{_WEEKDAYS[day[0]]}"


def _monday_first(day: int | tuple[int, int]) -> int:
    return ((day if isinstance(day, int) else day[0]) - 1) % 7


def _listed(numbers: Collection[int]) -> str:
    low, high = min(numbers), max(numbers)
    unbroken = len(numbers) == high - low + 1 > 2
    return f"{low}–{high}" if unbroken else "、".join(map(str, sorted(numbers)))
