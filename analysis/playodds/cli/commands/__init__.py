"""A module for each command, with `SUMMARY`, `add_flags(command)` and `run(arguments)`.

`run` returns a result, or the text to print. It imports the library late, so that --help is instant.
"""

# In the order of --help.
NAMES = (
    "odds",
    "compare",
    "recommend",
    "balance",
    "tune",
    "skill",
    "simulate",
    "check",
    "report",
    "feelings",
    "best",
    "games",
    "new",
    "app",
)
