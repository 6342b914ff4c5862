"""Real HTTPS and SMTP servers on loopback, which keep what they are sent."""

import json
import socket
import ssl
import subprocess
import threading
from contextlib import contextmanager
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, HTTPServer

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

HOST = "127.0.0.1"
SECRET = "zq7-never-shown"
PASSWORD = f"{SECRET}/@"


def certificate(folder, name, host=HOST):
    """One that signs itself. Returns its file, and a server's TLS with it."""
    request = f"""openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes
        -subj /CN={name} -addext subjectAltName=IP:{host} -keyout {name}.key -out {name}.crt"""
    subprocess.run(request.split(), cwd=folder, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / f"{name}.crt", folder / f"{name}.key")
    return str(folder / f"{name}.crt"), tls


@contextmanager
def web_server(tls, status=200):
    """Yields its URL and the requests that it has had. With no `tls`, it speaks plain HTTP."""
    received = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            heard = {"path": self.path, "authorization": self.headers["Authorization"]}
            received.append(heard | json.loads(body or "{}"))
            self.send_response(status, self.path)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

        do_GET = do_POST

        def log_message(self, *_):
            pass

    with HTTPServer((HOST, 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"https://{HOST}:{server.server_port}/{SECRET}", received
        finally:
            server.shutdown()


@contextmanager
def mail_server(tls, scheme="smtp"):
    """Yields its URL, and the logins and messages that it has had."""
    received = []

    class Handler:
        async def handle_RCPT(self, server, session, envelope, address, options):
            if address.startswith("gone@"):
                return "550 No such person"
            envelope.rcpt_tos.append(address)
            return "250 OK"

        async def handle_DATA(self, server, session, envelope):
            message = message_from_bytes(envelope.content, policy=policy.default)
            received.append((envelope.rcpt_tos, message["Subject"], message.get_content()))
            return "250 OK"

    def log_in(server, session, envelope, mechanism, given):
        received.append(given.login.decode())
        return AuthResult(success=given.password.decode() == PASSWORD, handled=False)

    with socket.create_server((HOST, 0)) as unused:
        port = unused.getsockname()[1]
    controller = Controller(
        Handler(),
        HOST,
        port,
        ready_timeout=60,
        server_hostname="localhost",
        authenticator=log_in,
        # It would take a password in the clear, so only the client keeps that from happening.
        auth_require_tls=False,
        **{"ssl_context" if scheme == "smtps" else "tls_context": tls},
    )
    controller.start()
    try:
        yield f"{scheme}://night:{SECRET}%2F%40@{HOST}:{port}", received
    finally:
        controller.stop()


def settings(channel, **values):
    """As environment variables. No proxy may come between a test and its own server."""
    if channel == "mail":
        values = {"from": "quad@example.edu", "to": "a@example.edu, B <b@example.edu>"} | values
    named = {f"NOTIFICATIONS__{channel}__{name}".upper(): values[name] for name in values}
    return named | {"no_proxy": "*"}
