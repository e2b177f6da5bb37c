"""A module for each command, with `SUMMARY`, `add_flags(command)` and `run(arguments)`.

`run` returns a result, or the text to print. It imports the library late, so that --help is instant.
"""
