"""Best play with secrets: unroll the graph into histories, solve their sequence form, and prove the regret."""
