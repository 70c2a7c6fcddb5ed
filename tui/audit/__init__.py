"""The screens that look into the record: the audit trail, what-ifs and statistics."""
