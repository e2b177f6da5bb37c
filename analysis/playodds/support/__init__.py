"""What every layer needs: errors, checked values, the budget, progress, kernels and messages."""
