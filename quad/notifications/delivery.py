"""What the channels share: their settings, TLS, and errors that give no secret away."""

import smtplib
import socket
import ssl
from urllib.error import URLError

from loaders.settings import setting
from quad.errors import QuadError

SECTION = "notifications"
TIMEOUT_SECONDS = 30


def required(channel: str, name: str) -> str:
    value = setting(SECTION, channel, name=name)
    if value is None:
        raise QuadError(f"give it a `{name}` under [{SECTION}.{channel}] in .dlt/secrets.toml.")
    return value


def verified_tls(channel: str) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=setting(SECTION, channel, name="sslrootcert"))
    except OSError:
        raise QuadError("its `sslrootcert` is not a readable file of certificates.") from None


def why_undelivered(error: Exception) -> str:
    """Never a library's or a server's own words, which may quote the URL or the password."""
    match error.reason if isinstance(error, URLError) else error:
        case QuadError() as ours:
            return str(ours)
        case ssl.SSLCertVerificationError(verify_message=fault):
            return (
                f"the server's certificate is not trusted ({fault.rstrip('.')}). "
                "Check the host's name, or give `sslrootcert`."
            )
        case ssl.SSLError():
            return "the server did not speak TLS. Check the scheme and port of its `url`."
        case smtplib.SMTPAuthenticationError():
            return "the server refused the user and password in its `url`."
        case smtplib.SMTPNotSupportedError():
            return "the server lacks STARTTLS or a way to log in. Check the port of its `url`."
        case smtplib.SMTPRecipientsRefused(recipients=refused):
            return f"the server refused {', '.join(refused)}. Check its `to`."
        case smtplib.SMTPResponseException(smtp_code=code):
            return f"the server answered {code}."
        case ConnectionError() | TimeoutError() | socket.gaierror() as failure:
            return f"the server could not be reached ({type(failure).__name__}). Check its `url`."
        case other:
            return f"{type(other).__name__}. Check its settings."
