"""Numbers, tables and pictures for people, shared by the report and the commands."""
