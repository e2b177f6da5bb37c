"""Results as words, tables, plots and reports."""
