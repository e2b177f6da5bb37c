"""Questions built on the odds: compare, recommend, balance, check, and the rulebook's audit."""
