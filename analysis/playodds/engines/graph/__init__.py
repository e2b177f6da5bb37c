"""The one graph that every game becomes, and the policy that goes from its solver to a simulator."""
