"""When schedules are due, and how that is put in words."""

from datetime import UTC, datetime, timedelta
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ally.protocol.members import Language
from ally.protocol.schedules import When
from ally.server.tasks.schedules.timing import due_now, next_time, times_after
from ally.server.tasks.schedules.words import in_words

ZONES = ["America/New_York", "Europe/London", "Australia/Lord_Howe", "America/Santiago", "UTC"]


def moment(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("cron", "zone", "after", "expected"),
    [
        # A skipped time fires at the next valid moment.
        ("30 2 * * *", "America/New_York", "2030-03-09 08:00", ["03-10 07:00", "03-11 06:30"]),
        ("30 1 * * *", "Europe/London", "2030-03-30 02:00", ["03-31 01:00", "04-01 00:30"]),
        ("15 2 * * *", "Australia/Lord_Howe", "2030-10-05 00:00", ["10-05 15:30", "10-06 15:15"]),
        ("0 0 * * *", "America/Santiago", "2030-09-07 05:00", ["09-08 04:00", "09-09 03:00"]),
        ("0 12 * * *", "Pacific/Apia", "2011-12-29 23:00", ["12-30 10:00", "12-30 22:00"]),
        # Several skipped times are one firing.
        ("*/20 2,3 * * *", "America/New_York", "2030-03-10 06:00", ["03-10 07:00", "03-10 07:20"]),
        # A repeated time fires the first time, also when asked from within the repeat.
        ("30 1 * * *", "America/New_York", "2030-11-03 00:00", ["11-03 05:30", "11-04 06:30"]),
        ("30 1 * * *", "America/New_York", "2030-11-03 06:10", ["11-04 06:30"]),
        ("30 * * * *", "Europe/London", "2030-10-27 00:00", ["10-27 00:30", "10-27 02:30"]),
        ("45 1 * * *", "Australia/Lord_Howe", "2030-04-06 00:00", ["04-06 14:45", "04-07 15:15"]),
        ("0 9 31 * *", "Asia/Shanghai", "2030-01-31 01:00", ["03-31 01:00", "05-31 01:00"]),
        ("0 9 L * *", "UTC", "2032-01-31 09:00", ["02-29 09:00", "03-31 09:00"]),
    ],
)
def test_clock_changes_and_month_ends(cron, zone, after, expected):
    times = islice(times_after(When(cron=cron, timezone=zone), moment(after)), len(expected))
    assert [f"{each:%m-%d %H:%M}" for each in times] == expected


def test_the_29th_of_february_waits_for_a_leap_year_and_the_calendar_ends_quietly():
    leap = When(cron="0 0 29 2 *", timezone="UTC")
    assert [each.year for each in islice(times_after(leap, moment("2095-01-01")), 2)] == [
        2096,
        2104,
    ]
    assert next_time(leap, moment("9998-01-01")) is None
    assert next_time(When(every_seconds=10**9), moment("9998-01-01")) is None


@settings(max_examples=60)
@given(st.sampled_from(ZONES), st.integers(0, 3), st.sampled_from([0, 15, 30]))
def test_a_daily_schedule_fires_once_on_each_day_of_a_year(zone, hour, minute):
    when, local = When(cron=f"{minute} {hour} * * *", timezone=zone), ZoneInfo(zone)
    start, end = (datetime(year, 12, 31, 12, tzinfo=local) for year in (2029, 2030))
    times = list(islice(times_after(when, start), 365))

    assert len({each.astimezone(local).date() for each in times}) == 365
    assert times[-1] < end
    assert all(next_time(when, a) == b for a, b in pairwise(times[60:120]))


def test_of_what_has_come_only_the_latest_fires_and_only_within_the_window():
    first, hour = moment("2030-01-01 18:00"), timedelta(hours=1)
    for when in (When(cron="0 18 * * *", timezone="UTC"), When(every_seconds=86400)):
        caught = due_now(when, first, moment("2030-01-08 18:59"), hour)
        late = due_now(when, first, moment("2030-01-08 19:01"), hour)

        assert (caught.missed, caught.fire_at) == (7, moment("2030-01-08 18:00"))
        assert (late.missed, late.fire_at) == (8, None)
        assert caught.next_at == late.next_at == moment("2030-01-09 18:00")


@pytest.mark.parametrize(
    ("when", "english", "chinese"),
    [
        ({"cron": "0 18 * * *"}, "At 18:00 every day", "每天 18:00"),
        ({"cron": "30 9 * * 1,5"}, "At 09:30 on Monday and Friday", "每周一、周五 09:30"),
        ({"cron": "0 9 L * *"}, "At 09:00 on the last day of every month", "每月最后一天 09:00"),
        ({"cron": "0 0 29 2 *"}, "At 00:00 on February 29", "每年 2 月 29 日 00:00"),
        (
            {"cron": "0 9 * * 1#2"},
            "At 09:00 on the second Monday of the month",
            "每月的第 2 个周一 09:00",
        ),
        (
            {"cron": "*/15 9-17 * * *"},
            "Every 15th minute from 09:00 through 17:59",
            "每天 9–17 点内每 15 分钟",
        ),
        ({"every_seconds": 3600}, "Every hour", "每 1 小时"),
        ({"every_seconds": 5400}, "Every 90 minutes", "每 90 分钟"),
        (
            {"at": "2030-01-01T00:00:00Z"},
            "Once, on 1 Jan 2030 at 08:00",
            "仅一次：2030年1月1日 08:00",
        ),
    ],
)
def test_in_words(when, english, chinese):
    when = When(**when, timezone="Asia/Shanghai")
    assert in_words(when, Language.ENGLISH) == f"{english} (Asia/Shanghai)"
    assert in_words(when, Language.CHINESE) == f"{chinese}（Asia/Shanghai）"
