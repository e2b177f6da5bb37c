"""Files that users write: setups, test flights, and games in Python."""
