"""What a model's SQL reads, and so which of its rows a change in each input can affect.

`reading` turns the SQL into `operators`, which follow a change up to the model's own columns,
and `plans` writes the result as queries. An answer may name too many rows, and never too few.
"""
