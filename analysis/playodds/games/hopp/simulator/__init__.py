"""Simulators that write the rules of Hopp und Hui! down a second time."""
