"""Run users' unchanged scripts as machine code.

`translating/` turns a script into plain source for numba, in which every value is a word (words.py) and every
operation a call into `runtime/`. `explore/` and `simulate/` are the two *hosts* that call `play` and decide how the
dice fall. They share the translated script, which is the user's one set of rules, and nothing of how it is played.
"""
