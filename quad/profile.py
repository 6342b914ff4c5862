"""Reads the warehouse's address from profiles.yml. Importing dbt to do so would take seconds."""

import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

import jinja2
import yaml

from loaders import tls
from quad.errors import QuadError

LIBPQ_SETTINGS = ("port", "sslmode", "sslcert", "sslkey", "sslrootcert", "connect_timeout")


def dbt_setting(name: str) -> str | None:
    """dbt reads each of its environment variables under two names, and prefers the first."""
    return os.environ.get(f"DBT_ENGINE_{name}") or os.environ.get(f"DBT_{name}") or None


def find_folder(project_folder: Path, profile_name: str) -> Path | None:
    """The folder in which dbt would find the profile, if there is one."""
    if chosen := dbt_setting("PROFILES_DIR"):
        return Path(chosen).absolute()
    if (project_folder / "profiles.yml").exists():
        return project_folder
    shared = Path.home() / ".dbt"
    return shared if _has_profile(shared / "profiles.yml", profile_name) else None


def _has_profile(path: Path, name: str) -> bool:
    """Other projects share the file. A mistake in it matters only if ours is there too."""
    if not path.exists():
        return False
    text = path.read_bytes()
    try:
        profiles = yaml.safe_load(text)
    except yaml.YAMLError:
        return bool(re.search(rb"(?m)^['\"]?%b['\"]? *:" % re.escape(name.encode()), text))
    return isinstance(profiles, dict) and name in profiles


def read_target(folder: Path, profile_name: str) -> dict[str, str]:
    """The settings of the target that dbt would use, rendered as dbt renders them."""
    path = folder / "profiles.yml"
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined)
    environment.filters.update(dict.fromkeys(["as_number", "as_bool", "as_text", "as_native"], str))

    def render(value: Any) -> str:
        template = environment.from_string(str(value))
        return template.render(env_var=_env_var, flags={"PROFILES_DIR": str(folder)})

    try:
        profile = (yaml.safe_load(path.read_bytes()) or {})[profile_name]
        name = dbt_setting("TARGET") or render(profile.get("target", "default"))
        settings = profile["outputs"][name]
        target = {key: render(value) for key, value in settings.items() if value is not None}
        return (
            target
            | tls.libpq_defaults(target)
            | {
                "host": target["host"],
                "user": target["user"],
                "dbname": target.get("database") or target["dbname"],
                "password": target.get("password") or target.get("pass", ""),
            }
        )
    except KeyError as error:
        raise QuadError(f"{path} has no {error}. See profiles.example.yml.") from error
    except yaml.MarkedYAMLError as error:
        # The parser's own message quotes the line, which may hold a password.
        line = error.problem_mark.line + 1 if error.problem_mark else "?"
        raise QuadError(
            f"{path}, line {line}: {error.problem}. See profiles.example.yml."
        ) from None
    except (OSError, TypeError, AttributeError, jinja2.TemplateError, yaml.YAMLError) as error:
        raise QuadError(f"Cannot read {path}: {error}. See profiles.example.yml.") from error


def url_of(target: dict[str, str]) -> str:
    """A libpq URL for the target. A socket's folder goes in the query, where a path fits."""
    login = quote(target["user"], safe="")
    if target["password"]:
        login += ":" + quote(target["password"], safe="")
    query = {key: target[key] for key in LIBPQ_SETTINGS if key in target}
    host = target["host"]
    if host.startswith("/") or ":" in host:
        host, query["host"] = "", host
    elif port := query.pop("port", None):
        host += f":{port}"
    if "role" in target:
        query["options"] = f"-c role={target['role']}"
    database = quote(target["dbname"], safe="")
    url = f"postgresql://{login}@{host}/{database}?{urlencode(query, quote_via=quote, safe='/')}"
    return url.removesuffix("?")


def _env_var(name: str, default: str | None = None) -> str:
    value = os.environ.get(name, default)
    if value is None:
        raise QuadError(f"profiles.yml needs the environment variable {name}.")
    return value
