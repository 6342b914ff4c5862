"""What to do about the usual refusals of a database or the system, going by their own words."""

import re

WAREHOUSE_SETTINGS = "profiles.yml"
SOURCE_SETTINGS = ".dlt/secrets.toml"

# The first that matches. `{settings}` is the file that says where the database is.
_REMEDIES = {
    r"\.quad/postgres/.*(No such file|Connection refused)": "Run `quad db start`.",
    r"no password supplied|authentication failed|Access denied for user.*using password|ORA-01017"
    r'|role ".*" (does not exist|is not permitted to log in)': (
        "Correct the user and password in {settings}, or have that login made."
    ),
    r'database ".*" does not exist|Unknown database': (
        "Correct the database's name in {settings}, or have it made."
    ),
    r"certificate|does not support SSL|SSL error|SSL is required": (
        "Turn TLS on at the server, and give its authority's certificate as `sslrootcert` in "
        "{settings}, with the host's name as the certificate has it."
    ),
    r"pg_hba\.conf": "Have this machine and user added to the server's pg_hba.conf.",
    r"could not translate host name|Name or service not known": "Correct the host in {settings}.",
    r"Connection refused|timeout expired|Is the server running|Can't connect to": (
        "Start the server, or correct the host and port in {settings}."
    ),
    r"invalid integer value|invalid port number|invalid sslmode": "Correct it in {settings}.",
    r"permission denied (for database|to create role)": (
        "Have that right granted to the user in {settings}. `quad doctor` lists what it lacks."
    ),
    r"permission denied (for|to)|command denied|Access denied for user": (
        "Have that right granted to the user in {settings}."
    ),
    r"read-only transaction": "Name a server that can be written to in {settings}.",
    r"server closed the connection|terminating connection|database system is": (
        "When the server is back, run it again."
    ),
    r"No space left on device": "Free some disk, then run it again.",
    r"Permission denied|Read-only file system": (
        "Run Quad as the account that owns that path, or give this one the right."
    ),
    r"Not a directory|File exists": "Move the file that is in the folder's place.",
    r"There is no (folder|SQLite file)|there is no file": (
        "Put it there, or correct the source's `url` in {settings}."
    ),
    r"source has no table|source's table has no column": (
        "Correct the YAML under models/staging, or have the right to read it granted."
    ),
}


def with_remedy(message: str, settings: str = WAREHOUSE_SETTINGS) -> str:
    """The message as it is, if it is none of the usual ones."""
    for pattern, remedy in _REMEDIES.items():
        if re.search(pattern, message):
            stop = "" if message.endswith((".", "?")) else "."
            return f"{message}{stop} {remedy.format(settings=settings)}"
    return message
