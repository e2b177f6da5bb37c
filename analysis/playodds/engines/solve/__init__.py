"""From a graph to its solution. Nothing here knows how a game was written."""
