"""The parts of `tune`: what is wanted, which rule changes are on offer, and the search among them."""
