"""What every other folder builds on: errors, colours, options, the cache, threads and files."""
