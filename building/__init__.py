"""Builds the kernels, with the system's C compiler or else with Zig's. Not installed."""
