"""The scripted model's few parts. A play yields each reply, and is sent its tool's real output."""

import re

from scripts.demonstration import delivery, job
from tests.kit.model import edit_file, escalated, say, shell, think

SUGGESTIONS = (
    "add a greeting to hello.py",
    "commit the change",
    "explain the orders",
)

ORDERS_ANSWER = """\
## The day's orders

`orders.csv` has one row per item. Multiplying quantity by price gives:

| Item | Quantity | Price | Total |
|---|--:|--:|--:|
{rows}
| **All** | | | **{total:.2f}** |

To work this out in the project, I would add:

```python
import csv
from decimal import Decimal


def day_total(path: str = "orders.csv") -> Decimal:
    with open(path, newline="") as file:
        rows = csv.DictReader(file)
        return sum(int(row["quantity"]) * Decimal(row["price"]) for row in rows)
```

Three things to settle before relying on it:

1. **Money.** `Decimal` keeps cents exact, where `float` makes `0.1 + 0.2` differ from `0.3`.
2. **Dates.** The file has none, so a second day's orders would be counted with the first.
3. **Refunds.** A negative quantity would work, but nothing says whether one is allowed.

> I changed no files.
"""


def greet():
    source = yield [think("**Reading hello.py** before changing it."), shell("cat hello.py")]
    if "    pass" not in source:
        yield [say(f"`hello.py` has its greeting already. Try “{SUGGESTIONS[1]}”.")]
    greeting = '    print("Hello from Ally!")'
    yield [
        _aside("`main` is empty, so it goes there."),
        edit_file("hello.py", "    pass", greeting),
    ]
    output = yield [shell("python3 hello.py")]
    result = "It runs, and greets." if "Hello from Ally!" in output else "I could not run it."
    diff = f"```diff\n def main():\n-    pass\n+{greeting}\n```"
    yield [say(f"I added a greeting to `hello.py`:\n\n{diff}\n\n{result}")]


def commit():
    status = yield [think("**Looking for changes** to commit."), shell("git status --short")]
    if "hello.py" not in status:
        yield [say(f"There is nothing to commit. Try “{SUGGESTIONS[0]}” first.")]
    why = "The sandbox keeps .git read-only, and a commit writes there."
    output = yield [escalated('git commit --all --message "Add a greeting"', why)]
    if made := re.search(r"\[main (\w+)\]", output):
        yield [say(f"Committed as `{made[1]}`: *Add a greeting*.")]
    yield [say("I made no commit. The change is still in `hello.py`.")]


def explain():
    table = yield [_aside("I'll read the file first."), shell("cat orders.csv")]
    found = re.findall(r"([a-z]+),(\d+),(\d+\.\d+)", table.replace("\\n", "\n"))
    orders = [(item, int(count), float(price)) for item, count, price in found]
    rows = [f"| {item} | {n} | {price:.2f} | {n * price:.2f} |" for item, n, price in orders]
    total = sum(count * price for _, count, price in orders)
    yield [say(ORDERS_ANSWER.format(rows="\n".join(rows), total=total))]


def suggest():
    listed = "\n".join(
        f"- {suggestion}" for suggestion in (*SUGGESTIONS, delivery.REQUEST, job.REQUEST)
    )
    yield [
        say(
            "In this demo Codex is real, but its model is a script that knows five requests:\n\n"
            f"{listed}\n\nThe second asks for your approval. The fourth fails a check, mends it, "
            "and waits for you to merge. Write the last in a thread in "
            "#general: two workers take it on, and ask you for a decision and a review. "
            "For real answers, log in to Codex and start `scripts/run`."
        )
    ]


# The first whose words are in the message is played.
PLAYS = (
    (r"\bplan\b|price list|价目", job.plan),
    ("total|takings|营业额", delivery.open_task),
    ("commit|提交", commit),
    (r"greet|hello\.py|问候", greet),
    ("explain|order|订单", explain),
)


def perform(request):
    """The model keeps no state: the play is run again from its start, up to this point."""
    play = _choose_play(request)
    reply = next(play)
    for output in request.outputs:
        reply = play.send(output)
    return reply


def _choose_play(request):
    if task := request.active_task:
        play = delivery if task["title"] == delivery.TITLE else job
        return play.part_in(task, request.records)
    message = request.records[-1].get("text", "") if request.records else ""
    return next((play for cue, play in PLAYS if re.search(cue, message, re.I)), suggest)()


def _aside(text):
    return say(text, phase="commentary")
