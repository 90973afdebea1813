"""Schemas in other languages. Each is translated into a schema file's nodes, and then checked like one."""
