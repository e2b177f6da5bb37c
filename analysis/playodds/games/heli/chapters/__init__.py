"""The chapter of the report: study.py computes, and the other modules put that into words."""
