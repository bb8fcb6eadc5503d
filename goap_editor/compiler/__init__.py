"""Compiles a Project, which holds lines as typed, into a Domain, which holds their meaning.

`compile.py` runs the stages in order. The front end parses lines, grounds templates and infers the
facts; binding resolves names; lowering turns each line into plain tests and effects.
"""
