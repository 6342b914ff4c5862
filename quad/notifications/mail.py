"""Mails a notice, over verified TLS."""

import smtplib
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from urllib.parse import unquote, urlsplit

from quad.errors import QuadError
from quad.notifications.delivery import TIMEOUT_SECONDS, required, verified_tls
from quad.notifications.notice import Notice

PORTS = {"smtp": 587, "smtps": 465}


def send(notice: Notice) -> None:
    url = urlsplit(required("mail", "url"))
    # A password's bare / ? or # would end the host's name early.
    if url.scheme not in PORTS or not url.hostname or url.path[1:] or url.query or url.fragment:
        raise QuadError(
            "its `url` must be smtp://USER:PASSWORD@HOST:PORT or smtps://..., "
            "with the user and password percent-encoded."
        )
    message = _message(notice)
    host, port, tls = url.hostname, url.port or PORTS[url.scheme], verified_tls("mail")
    with (
        smtplib.SMTP_SSL(host, port, timeout=TIMEOUT_SECONDS, context=tls)
        if url.scheme == "smtps"
        else smtplib.SMTP(host, port, timeout=TIMEOUT_SECONDS)
    ) as server:
        if url.scheme == "smtp":
            server.starttls(context=tls)
        if url.username:
            server.login(unquote(url.username), unquote(url.password or ""))
        if refused := server.send_message(message):
            raise smtplib.SMTPRecipientsRefused(refused)


def _message(notice: Notice) -> EmailMessage:
    message = EmailMessage()
    for name in ("from", "to"):
        message[name.title()] = required("mail", name)
        if message[name].defects:
            raise QuadError(f"its `{name}` must be one text of addresses, with commas between.")
    message["Subject"] = notice.subject
    message["Date"] = formatdate(localtime=True)
    message["Message-ID"] = make_msgid(domain=message["From"].addresses[0].domain)
    message["Auto-Submitted"] = "auto-generated"
    message.set_content(notice.text)
    return message
