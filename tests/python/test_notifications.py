"""The webhook and the mail, against real servers. warehouse/test_news.py has whole runs."""

import os
import signal

import pytest
from harness import Site
from receivers import SECRET, certificate, mail_server, settings, web_server

from quad.notifications import announcing, deliver
from quad.notifications.notice import Notice

SERVERS = {
    "https": ("webhook", web_server),
    "smtp": ("mail", mail_server),
    "smtps": ("mail", lambda tls: mail_server(tls, "smtps")),
}


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")
    return certificate(folder, "right"), certificate(folder, "misnamed", "127.0.0.3")


@pytest.fixture
def configure(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "dbt_project.yml").write_text(
        "{profile: quad, vars: {systems: [], subjects: {access: []}}}"
    )
    (tmp_path / "profiles.yml").write_text("")

    def set_settings(channel, **values):
        for name, value in settings(channel, **values).items():
            monkeypatch.setenv(name, value)

    return set_settings


def refusal(capsys):
    assert not deliver(Notice("test"))
    said = "".join(capsys.readouterr())
    assert SECRET not in said
    return said


def test_the_documented_settings_reach_both(certificates, tmp_path):
    root, tls = certificates[0]
    site = Site(tmp_path)
    site.environment = {"no_proxy": "*"}
    assert "no one to tell" in site.quad("notify", fails=True)
    (tmp_path / ".dlt").mkdir()
    with web_server(tls) as (hook, posts), mail_server(tls) as (relay, mails):
        site.write(
            ".dlt/secrets.toml",
            f"""
            [notifications.webhook]
            url = "{hook}"
            authorization = "Bearer {SECRET}"
            sslrootcert = "{root}"
            [notifications.mail]
            url = "{relay}"
            from = "quad@example.edu"
            to = "a@example.edu, B <b@example.edu>"
            when = "failure"
            sslrootcert = "{root}"
            """,
        )
        assert site.quad("notify", "--failed") == "Sent by webhook and mail.\n"
    [post], [login, (recipients, subject, _)] = posts, mails
    assert (post["path"], post["authorization"]) == (f"/{SECRET}", f"Bearer {SECRET}")
    assert (post["event"], post["project"]) == ("run_failed", tmp_path.name)
    assert (login, recipients) == ("night", ["a@example.edu", "b@example.edu"])
    assert subject.endswith("the run failed")


@pytest.mark.parametrize("scheme", SERVERS)
def test_nothing_is_sent_without_verified_tls(scheme, certificates, configure, capsys):
    (root, tls), (other_root, misnamed) = certificates
    channel, serve = SERVERS[scheme]
    for served, trusted, reason in (
        (tls, "", "not trusted"),
        (tls, other_root, "not trusted"),
        (misnamed, other_root, "mismatch"),
        (tls, "missing.crt", "not a readable file"),
        (None, root, "TLS"),
    ):
        with serve(served) as (url, received):
            configure(channel, url=url, sslrootcert=trusted)
            assert reason in refusal(capsys)
        assert received == []
    with serve(tls) as (url, received):
        configure(channel, url=url, sslrootcert=root)
        assert deliver(Notice("test"))
    assert "this is a test" in str(received)


@pytest.mark.parametrize("status", [302, 307, 500])
def test_a_redirect_or_an_error_is_no_delivery(status, certificates, configure, capsys):
    root, tls = certificates[0]
    with web_server(tls, status) as (url, received):
        configure("webhook", url=url, sslrootcert=root)
        assert f"answered {status}" in refusal(capsys)
    assert len(received) == 1


def test_a_bad_setting_is_named_and_the_other_channel_still_told(certificates, configure, capsys):
    root, tls = certificates[0]
    with web_server(tls) as (hook, posts), mail_server(tls) as (relay, mails):
        configure("mail", url=relay, sslrootcert=root)
        bad_hooks = {
            hook.replace("https", "http"): "must be https",
            hook.replace("//", f"//me:{SECRET}@"): "must be https",
            f"{hook} x": "InvalidURL",
        }
        for url, reason in bad_hooks.items():
            configure("webhook", url=url, sslrootcert=root)
            assert reason in refusal(capsys)
        assert (len(posts), mails.count("night")) == (0, len(bad_hooks))

        configure("webhook", url=hook)
        for values, reason in (
            ({"url": relay.replace("%2F", "/")}, "percent-encoded"),
            ({"url": relay.replace("%2F", "")}, "refused the user and password"),
            ({"url": ""}, "give it a `url`"),
            ({"to": "['a@example.edu']"}, "one text of addresses"),
            ({"to": "a@example.edu, gone@example.edu"}, "refused gone@example.edu"),
            ({"when": "never"}, "`when` must be"),
        ):
            configure("mail", **{"url": relay} | values)
            assert reason in refusal(capsys)


def test_a_crash_or_a_termination_is_told_without_its_message(certificates, configure):
    def crash(_):
        raise MemoryError(SECRET)

    root, tls = certificates[0]
    with web_server(tls) as (url, posts):
        configure("webhook", url=url, sslrootcert=root, when="failure")
        assert announcing(lambda _: True)
        assert not announcing(lambda _: False)
        with pytest.raises(MemoryError):
            announcing(crash)
        with pytest.raises(SystemExit, match="143"):
            announcing(lambda _: os.kill(os.getpid(), signal.SIGTERM))
        assert [post["stopped_by"] for post in posts] == [None, "MemoryError", "Terminated"]
        assert {post["event"] for post in posts} == {"run_failed"}
        assert not any(SECRET in post["text"] for post in posts)

        configure("webhook", when="always", sslrootcert="")
        assert not announcing(lambda _: True)
