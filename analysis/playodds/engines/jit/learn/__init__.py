"""The strategy `good`: a network that learns a script by playing it. docs/methods.md has the method."""
