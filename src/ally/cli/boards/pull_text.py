"""A pull request, as text for a terminal."""

from ally.protocol.forges import PullRequest, PullReview


def describe_pull(pull: PullRequest) -> list[str]:
    state = "draft" if pull.draft and pull.state == "open" else pull.state
    checks = [f"{x.name} {x.state}{', as on the base' * x.fails_on_base}" for x in pull.checks]
    unasked = ["pushes fixes"] * pull.push_fixes + ["merges once approved"] * pull.auto_merge
    lines = {
        "Pull request": f"{pull.url} ({state})" if pull.url else "not opened yet",
        "Checks": "; ".join(checks),
        "Reviews": "; ".join(_review(each, pull) for each in pull.reviews),
        "Conflicts on the forge": ", ".join(pull.conflicts),
        "Unasked, Ally": " and ".join(unasked) if pull.state == "open" else "",
        "Held up": pull.problem.message if pull.problem else "",
    }
    return [f"{name}: {text}" for name, text in lines.items() if text]


def _review(review: PullReview, pull: PullRequest) -> str:
    notes = ["an earlier commit"] * (review.commit != pull.head)
    notes += ["does not count"] * (not review.counts)
    said = f"{review.author} {review.verdict.replace('_', ' ')}"
    return f"{said} ({', '.join(notes)})" if notes else said
