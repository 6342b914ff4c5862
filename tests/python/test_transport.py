"""TLS on real servers. 127.0.0.2 is loopback, but Quad takes it for another machine."""

import subprocess
from contextlib import suppress
from pathlib import Path

import psycopg2
import pytest
import sqlalchemy as sa
import yaml
from harness import PROGRAMS, Site

from benchmarks import servers
from benchmarks.mariadb_server import private_mariadb
from loaders.archive.place import Archive
from loaders.errors import LoadError
from loaders.sources.engines import open_engine

HOST = "127.0.0.2"
PASSWORD = "zq7-never-shown"


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    """Each signs itself. `stranger` is for the right host, and `misnamed` for another."""
    folder = tmp_path_factory.mktemp("certificates")
    for name, host in {"right": HOST, "stranger": HOST, "misnamed": "127.0.0.3"}.items():
        request = f"""openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes
            -subj /CN={name} -addext subjectAltName=IP:{host} -keyout {name}.key -out {name}.crt"""
        subprocess.run(request.split(), cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture
def site(tmp_path):
    Site(tmp_path).quad("init", "w", "--system", "roles")
    site = Site(tmp_path / "w")
    yield site
    site.quad("db", "stop")


def read_source(url):
    with open_engine(url) as engine, engine.connect() as connection:
        return connection.scalar(sa.text("select 1"))


def run_watching_processes(site):
    """Returns the output, and every command line seen meanwhile."""
    process, seen = site.start("quad", "run"), set()
    while True:
        for path in Path("/proc").glob("[0-9]*/cmdline"):
            with suppress(OSError):
                seen.add(path.read_bytes())
        with suppress(subprocess.TimeoutExpired):
            output = process.communicate(timeout=0.3)[0]
            assert process.returncode == 0, output
            return output.encode() + b"".join(seen)


def test_the_private_server_as_warehouse_and_source_over_the_network(site, certificates):
    port = servers.free_port()

    def serve(name, key=None, fails=False):
        files = [
            f"--certificate={certificates / name}.crt",
            f"--key={certificates / (key or name)}.key",
        ]
        return site.quad("db", "serve", *files, f"--address={HOST}", f"--port={port}", fails=fails)

    def connect(user="reader", **settings):
        settings = {"host": HOST, "port": port, "dbname": "quad", "password": PASSWORD} | settings
        psycopg2.connect(user=user, **settings).close()

    site.write(
        "feeds/roles/authorizations.csv",
        (site.folder / "feeds/roles/authorizations.csv").read_text() + "reader,finance,,all,,,\n",
    )
    site.quad("run")
    assert "its key" in serve("right", key="stranger", fails=True)
    serve("right")
    set_password = [PROGRAMS / "quad", "users", "password", "reader"]
    subprocess.run(set_password, cwd=site.folder, input=PASSWORD.encode(), check=True)
    connect(sslmode="verify-full", sslrootcert=certificates / "right.crt")
    for refused in ({"sslmode": "disable"}, {"password": "wrong"}, {"user": "postgres"}):
        with pytest.raises(psycopg2.OperationalError):
            connect(**refused)

    site.rows(f"""
        alter role quad password '{PASSWORD}';
        create table public.authorizations as
        select 'from_a_table' as username, subject, source_system, scope, code, starts_on, ends_on
        from raw_roles.authorizations""")
    profile = yaml.safe_load((site.folder / "profiles.yml").read_text())
    remote = profile["quad"]["outputs"]["server"]
    remote |= {"host": HOST, "port": port}
    del remote["sslmode"], remote["sslrootcert"]
    site.write("profiles.yml", yaml.safe_dump(profile))
    source = f"postgresql://quad:{PASSWORD}@{HOST}:{port}/quad"
    remotely = {
        "DBT_TARGET": "server",
        "DBT_ENV_SECRET_PASSWORD": PASSWORD,
        "SOURCES__ROLES__URL": source,
    }

    # The machine's trusted certificates decide, with no setting of Quad's.
    site.environment = remotely | {"SSL_CERT_FILE": str(certificates / "right.crt")}
    said = run_watching_processes(site)
    assert site.rows("select username from control.grants") == [("from_a_table",)]
    assert "sslmode: verify-full" in site.dbt("build", fails=True)
    site.environment = remotely | {"SSL_CERT_FILE": str(certificates / "stranger.crt")}
    said += (refusal := site.quad("run", fails=True)).encode()
    assert "certificate verify failed" in refusal
    site.environment.pop("DBT_TARGET")
    said += (refusal := site.quad("load", fails=True)).encode()
    assert "Cannot read the source database" in refusal and "certificate verify failed" in refusal

    assert PASSWORD.encode() not in said
    for folder in ("logs", "target", "archive", "feeds"):
        assert (site.folder / folder).stat().st_mode & 0o077 == 0
        files = [path for path in (site.folder / folder).rglob("*") if path.is_file()]
        assert files and not any(PASSWORD.encode() in path.read_bytes() for path in files)
    assert PASSWORD not in (site.folder / ".quad/postgres/server.log").read_text()
    assert PASSWORD not in str(site.rows("table control.loads"))

    site.environment = {}
    serve("misnamed")
    with pytest.raises(LoadError, match="does not match host name"):
        read_source(f"{source}?sslrootcert={certificates / 'misnamed.crt'}")
    site.quad("db", "unserve")
    with pytest.raises(psycopg2.OperationalError, match="refused"):
        connect()
    assert site.value("show listen_addresses") == ""


def test_postgresql_with_no_tls_is_refused_until_that_is_said():
    with servers.postgres(listen_addresses=f"127.0.0.1,{HOST}") as url:
        assert read_source(url) == 1
        url = url.replace("127.0.0.1", HOST)
        with pytest.raises(LoadError, match="server does not support SSL"):
            read_source(url)
        assert read_source(f"{url}?sslmode=disable") == 1


@pytest.mark.parametrize("has_tls", [True, False])
def test_mariadb(certificates, has_tls):
    port = servers.free_port()
    options = ["--skip-networking=0", f"--bind-address={HOST}", f"--port={port}"]
    tls = [f"--ssl-cert={certificates}/right.crt", f"--ssl-key={certificates}/right.key"]
    with private_mariadb(*options, *(tls if has_tls else ["--skip-ssl"])) as server:
        url = server.create_database("erp").partition("@")[0] + f"@{HOST}:{port}/erp"
        right, stranger = (
            f"{url}?sslrootcert={certificates}/{n}.crt" for n in ("right", "stranger")
        )
        assert read_source(f"{url}?sslmode=disable") == 1
        if has_tls:
            assert read_source(right) == 1
        for refused in (url, stranger) if has_tls else (url, right):
            with pytest.raises(LoadError, match="verify failed" if has_tls else "SSL is required"):
                read_source(refused)


def test_an_archive_that_cannot_be_verified_is_refused():
    url = f"sftp://{HOST}:{servers.free_port()}/archive"
    with pytest.raises(LoadError, match="does not verify"), Archive(url).opened():
        pass
