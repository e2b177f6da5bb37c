"""The local web page. The server only passes requests on: games are loaded and solved in worker processes."""
