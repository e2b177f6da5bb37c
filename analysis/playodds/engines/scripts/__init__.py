"""Answers for scripts. `exact` and `playouts` never import each other: a policy passes between them as data."""
