"""The git project that the demo's agent works in."""

import subprocess

FILES = {
    "README.md": "# Corner shop\n\nA sample project: `hello.py`, and a day's `orders.csv`.\n",
    "AGENTS.md": "Make small changes, run what you changed, and answer briefly.\n",
    ".gitignore": "__pycache__/\n",
    "ally.toml": '[worktrees]\ncheck = "python3 -m unittest"\n',
    "hello.py": 'def main():\n    pass\n\n\nif __name__ == "__main__":\n    main()\n',
    "orders.csv": "item,quantity,price\ntea,3,4.50\ncoffee,2,6.00\nbiscuits,5,1.20\n",
}


def make_sample(folder, environment):
    folder.mkdir(parents=True)
    for name, text in FILES.items():
        (folder / name).write_text(text)
    for arguments in (
        ["init", "--initial-branch=main"],
        ["config", "user.name", "Ally demo"],
        ["config", "user.email", "demo@example.com"],
        ["add", "."],
        ["commit", "--message=Open the shop"],
    ):
        subprocess.run(
            ["git", *arguments], cwd=folder, env=environment, check=True, stdout=subprocess.DEVNULL
        )
