"""What solvers and simulators return: numbers only."""
