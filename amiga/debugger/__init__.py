"""Stops, history, traces and views of a machine, and the command line over them."""
