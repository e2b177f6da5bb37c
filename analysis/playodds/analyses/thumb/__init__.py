"""Rules of thumb: what they can look at, how they are chosen, and how they are played."""
