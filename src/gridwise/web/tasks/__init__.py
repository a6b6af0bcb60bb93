"""Library calls that run in a worker process. They take and return plain data."""
