"""Stands in for `python -c CODE ARGUMENTS`: `client.py SOCKET CODE ARGUMENTS`."""

import marshal
import os
import socket
import sys

with socket.socket(socket.AF_UNIX) as server:
    server.connect(sys.argv[1])
    socket.send_fds(server, [b"."], [0, 1, 2, os.open(".", os.O_RDONLY)])
    server.sendall(marshal.dumps((sys.argv[2], sys.argv[3:], dict(os.environ), os.umask(0))))
    status = server.recv(1)
sys.exit(status[0] if status else "The forked process died.")
