"""Jobs described as data: the table of what can be made, design files, and batches."""
