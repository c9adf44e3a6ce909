from ally.daemon.core.clock import Lease, Stopwatch
from tests.kit.daemon import MovableClock


def test_an_answer_that_waited_out_a_sleep_renews_nothing():
    clock = MovableClock()
    lease, asked_at = Lease(clock, 120), clock.elapsed()

    clock.sleep(100)
    lease.renew(asked_at)
    assert not lease.lapsed
    clock.sleep(21)

    assert lease.lapsed
    lease.renew(clock.elapsed())
    assert lease.lapsed


def test_a_stopwatch_counts_neither_sleep_nor_overlapping_pauses():
    clock = MovableClock()
    stopwatch = Stopwatch(clock)

    clock.advance(1000)
    clock.sleep(5000)
    with stopwatch.paused():
        with stopwatch.paused():
            clock.advance(5000)
        clock.advance(5000)
    clock.advance(1000)

    assert round(stopwatch.read(), -3) == 2000
