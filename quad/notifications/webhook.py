"""Posts a notice as JSON, over verified TLS."""

import json
from dataclasses import asdict
from datetime import datetime
from urllib.parse import urlsplit
from urllib.request import HTTPSHandler, OpenerDirector, ProxyHandler, Request

from loaders.settings import setting
from quad.errors import QuadError
from quad.notifications.delivery import SECTION, TIMEOUT_SECONDS, required, verified_tls
from quad.notifications.notice import Notice


def send(notice: Notice) -> None:
    url = required("webhook", "url")
    parts = urlsplit(url)
    if parts.scheme != "https" or "@" in parts.netloc:
        raise QuadError("its `url` must be https://HOST/PATH. Any login goes in `authorization`.")
    headers = {"Content-Type": "application/json", "User-Agent": "quad"}
    if authorization := setting(SECTION, "webhook", name="authorization"):
        headers["Authorization"] = authorization
    body = json.dumps({"text": notice.text} | asdict(notice), default=datetime.isoformat).encode()

    # With only these handlers, no redirect can lead to plain HTTP or another host.
    opener = OpenerDirector()
    opener.add_handler(ProxyHandler())
    opener.add_handler(HTTPSHandler(context=verified_tls("webhook")))
    with opener.open(Request(url, body, headers), timeout=TIMEOUT_SECONDS) as response:
        if response.status // 100 != 2:
            raise QuadError(f"the server answered {response.status}. Check its `url`.")
