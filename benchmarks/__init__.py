"""Timings. Each script takes its data as an argument."""
