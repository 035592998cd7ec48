"""File writers, one a module, and the table that picks one."""
