"""The engines, and the one way to run them: `solving.solve`."""
