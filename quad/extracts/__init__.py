"""The hub: rows that leave the warehouse as files. `files.write_files` needs only a cursor."""
