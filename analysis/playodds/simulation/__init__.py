"""Simulators. They write each rule down a second time and share no move logic with the exact solvers."""
