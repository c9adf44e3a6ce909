"""What a machine says of a task's branch, for tests that play the daemon and its git."""

from ally.protocol.link import updates
from tests.kit.waiting import until

BASE = "0" * 40


def sha(digit):
    return str(digit) * 40


def snapshot(digit, *paths, base=BASE, **more):
    files = [{"path": path, "additions": 2, "deletions": 1, "diff": f"+{path}"} for path in paths]
    return {"base": base, "head": sha(digit), "diff": {"files": files}, "into": "main"} | more


def commit(attempt, digit, *paths, text="[silent]", **fields):
    """End an attempt that has changed these files."""
    attempt.report(updates.Committed(snapshot=snapshot(digit, *paths, **fields)))
    attempt.finish(text)


def uploading(machine, digit, *paths, **fields):
    """The answer to a chore that asks for a bundle."""

    def reply(request):
        path = f"/link/bundles/{request.branch.id}"
        machine.api.request("PUT", path, params={"head": sha(digit)}, content=f"bundle {digit}")
        return snapshot(digit, *paths, **fields)

    return reply


def branch_of(person, task):
    [branch] = person.list(f"/tasks/{task.id}/branches")
    return branch


def path_of(person, task):
    return f"/branches/{branch_of(person, task).id}"


def waits(person, task, obstacle):
    """Until the task's run is held up."""

    def held():
        return [run.waits_for for run in person.reload(task).runs if run.task_id == task.id]

    until(lambda: held() == [obstacle], obstacle)


def stands(person, task):
    found = person.reload(task)
    return found.status, found.delivery
