"""Study designs, sittings, adaptive tests, and results from other systems."""
