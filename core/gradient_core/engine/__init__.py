"""From a graph to numbers: plan (shapes), backward (gradient terms), program (execution), run."""
